package wakeline.hermes.chat;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.chat.model.SlashCommand.Result;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;

/** {@code /undo}, {@code /retry} and {@code /compress}, which are mutations in a canonical chat. */
record HistoryCommands(SessionClient session, SessionMutator mutator) {

  Map<String, SlashCommandRunner.Command> byName() {
    return Map.of(
        "undo", this::undo, "retry", (_, callback) -> retry(callback), "compress", this::compress);
  }

  private void undo(String count, Consumer<CallResult<Result>> callback) {
    if (!count.matches("|[1-9]\\d{0,8}")) {
      callback.accept(new CallResult.Failed<>("Type /undo, or a number of turns, as in /undo 3."));
      return;
    }
    withPrompts(
        callback,
        (snapshot, prompts) -> {
          int turns = Math.min(count.isEmpty() ? 1 : Integer.parseInt(count), prompts.size());
          JsonNode prompt = prompts.get(prompts.size() - turns);
          String summary = turns == 1 ? "One turn was undone." : turns + " turns were undone.";
          var undone =
              new Result(summary, "", StoredPromptParser.asTyped(HermesJson.text(prompt, "text")));
          rewind(snapshot, prompt, result -> callback.accept(result.map(_ -> undone)));
        });
  }

  private void retry(Consumer<CallResult<Result>> callback) {
    withPrompts(
        callback,
        (snapshot, prompts) -> {
          if (hasImage(prompts.getLast(), snapshot)) {
            callback.accept(
                new CallResult.Failed<>(
                    "A message with an image cannot be retried. Use /undo and attach it again."));
            return;
          }
          // The stored text is what the model got, which for a skill is more than was typed.
          rewind(
              snapshot,
              prompts.getLast(),
              result ->
                  callback.accept(
                      result.map(
                          it ->
                              new Result(
                                  "", HermesJson.text(it.path("target_message"), "content"), ""))));
        });
  }

  /** Hermes reads a lone {@code focus} as the whole argument, options included. */
  private void compress(String argument, Consumer<CallResult<Result>> callback) {
    ObjectNode payload =
        argument.isEmpty() ? HermesJson.object() : HermesJson.object().put("focus", argument);
    mutator.apply(
        "compress",
        payload,
        result -> callback.accept(SessionClient.explain(result).map(HistoryCommands::report)));
  }

  private interface PromptReader {
    void read(JsonNode snapshot, List<JsonNode> prompts);
  }

  /** Fetches the user's prompts, oldest first. It reports by itself if there are none. */
  private void withPrompts(Consumer<CallResult<Result>> callback, PromptReader reader) {
    session.call(
        "session.resume",
        session.params().put("display_projection", true),
        result -> {
          switch (SessionClient.explain(result)) {
            case CallResult.Ok(JsonNode snapshot) -> {
              List<JsonNode> prompts =
                  snapshot
                      .path("display_messages")
                      .valueStream()
                      .filter(
                          row ->
                              SnapshotParser.isPrompt(row)
                                  && CanonicalSnapshotParser.opensTurn(row))
                      .toList();
              if (prompts.isEmpty()) {
                callback.accept(new CallResult.Failed<>("This chat has no message to go back to."));
              } else {
                reader.read(snapshot, prompts);
              }
            }
            case CallResult.Rejected<?> rejected ->
                callback.accept(new CallResult.Rejected<>(rejected.code(), rejected.message()));
            case CallResult.Failed<?> failed ->
                callback.accept(new CallResult.Failed<>(failed.message()));
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                callback.accept(new CallResult.NeverSent<>());
          }
        });
  }

  private void rewind(JsonNode snapshot, JsonNode prompt, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode payload =
        HermesJson.object().put("target_message_id", prompt.path("row_id").asLong());
    mutator.applyTo(
        snapshot, "rewind", payload, result -> callback.accept(SessionClient.explain(result)));
  }

  private static boolean hasImage(JsonNode prompt, JsonNode snapshot) {
    return snapshot
        .path("messages")
        .valueStream()
        .filter(stored -> stored.path("row_id").equals(prompt.path("row_id")))
        .anyMatch(stored -> stored.path("content").isArray());
  }

  /** A preview has lines, and anything else has a summary. */
  private static Result report(JsonNode reply) {
    String output =
        Stream.concat(
                reply.path("lines").valueStream().map(JsonNode::asText),
                Stream.of("headline", "token_line", "note")
                    .map(field -> HermesJson.text(reply.path("summary"), field)))
            .filter(line -> !line.isEmpty())
            .collect(joining("\n"));
    return new Result(output, "", "");
  }
}
