package wakeline.hermes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.chat.SlashCommand.Result;
import wakeline.link.CallResult;

/** {@code /undo}, {@code /retry} and {@code /compress}, which are mutations in a canonical chat. */
record HistoryCommands(SessionCalls session, Mutations mutations) {

  Map<String, SlashCalls.Command> byName() {
    return Map.of(
        "undo", this::undo, "retry", (_, done) -> retry(done), "compress", this::compress);
  }

  private void undo(String count, Consumer<CallResult<Result>> done) {
    if (!count.matches("|[1-9]\\d{0,8}")) {
      done.accept(new CallResult.Rejected<>(0, "Type /undo, or a number of turns, as in /undo 3."));
      return;
    }
    withPrompts(
        done,
        (snapshot, prompts) -> {
          int turns = Math.min(count.isEmpty() ? 1 : Integer.parseInt(count), prompts.size());
          JsonNode prompt = prompts.get(prompts.size() - turns);
          String said = turns == 1 ? "One turn was undone." : turns + " turns were undone.";
          var result = new Result(said, "", StoredPrompts.asTyped(Json.text(prompt, "text")));
          rewind(snapshot, prompt, outcome -> done.accept(outcome.map(_ -> result)));
        });
  }

  private void retry(Consumer<CallResult<Result>> done) {
    withPrompts(
        done,
        (snapshot, prompts) -> {
          if (hasImage(prompts.getLast(), snapshot)) {
            done.accept(
                new CallResult.Rejected<>(
                    0,
                    "A message with an image cannot be retried. Use /undo and attach it again."));
            return;
          }
          // The stored text is what the model got, which for a skill is more than was typed.
          rewind(
              snapshot,
              prompts.getLast(),
              outcome ->
                  done.accept(
                      outcome.map(
                          it ->
                              new Result(
                                  "", Json.text(it.path("target_message"), "content"), ""))));
        });
  }

  /** Hermes reads a lone {@code focus} as the whole argument, options included. */
  private void compress(String argument, Consumer<CallResult<Result>> done) {
    ObjectNode payload = argument.isEmpty() ? Json.object() : Json.object().put("focus", argument);
    mutations.apply(
        "compress",
        payload,
        outcome -> done.accept(SessionCalls.inWords(outcome).map(HistoryCommands::report)));
  }

  private interface PromptReader {
    void read(JsonNode snapshot, List<JsonNode> prompts);
  }

  /** Fetches the user's prompts, oldest first. It reports by itself if there are none. */
  private void withPrompts(Consumer<CallResult<Result>> done, PromptReader reader) {
    session.call(
        "session.resume",
        session.params().put("display_projection", true),
        outcome -> {
          switch (SessionCalls.inWords(outcome)) {
            case CallResult.Ok(JsonNode snapshot) -> {
              List<JsonNode> prompts =
                  snapshot
                      .path("display_messages")
                      .valueStream()
                      .filter(row -> Snapshots.isPrompt(row) && CanonicalSnapshots.opensTurn(row))
                      .toList();
              if (prompts.isEmpty()) {
                done.accept(
                    new CallResult.Rejected<>(0, "This chat has no message to go back to."));
              } else {
                reader.read(snapshot, prompts);
              }
            }
            case CallResult.Rejected<?> no ->
                done.accept(new CallResult.Rejected<>(no.code(), no.message()));
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                done.accept(new CallResult.NeverSent<>());
          }
        });
  }

  private void rewind(JsonNode snapshot, JsonNode prompt, Consumer<CallResult<JsonNode>> done) {
    ObjectNode payload = Json.object().put("target_message_id", prompt.path("row_id").asLong());
    mutations.applyTo(
        snapshot, "rewind", payload, outcome -> done.accept(SessionCalls.inWords(outcome)));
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
                    .map(field -> Json.text(reply.path("summary"), field)))
            .filter(line -> !line.isEmpty())
            .collect(joining("\n"));
    return new Result(output, "", "");
  }
}
