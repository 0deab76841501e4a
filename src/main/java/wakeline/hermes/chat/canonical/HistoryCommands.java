package wakeline.hermes.chat.canonical;

import static java.util.stream.Collectors.joining;
import static wakeline.hermes.chat.common.CallResults.parsing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.SlashCommand.Result;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.hermes.chat.common.SlashCommandRunner;
import wakeline.hermes.chat.common.StoredPromptParser;
import wakeline.hermes.chat.history.InsertedTextParser;
import wakeline.hermes.chat.history.TranscriptCall;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Runs {@code /undo}, {@code /retry} and {@code /compress} as mutations of a canonical chat. */
record HistoryCommands(SessionClient session, SessionMutator mutator) {
  private static final int PAGE_SIZE = 20;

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
        count.isEmpty() ? 1 : Integer.parseInt(count),
        callback,
        (snapshot, prompts) -> {
          int turns = prompts.size();
          JsonNode prompt = prompts.getFirst();
          String summary = turns == 1 ? "One turn was undone." : turns + " turns were undone.";
          var undone =
              new Result(summary, "", StoredPromptParser.asTyped(Json.text(prompt, "text")));
          rewind(snapshot, prompt, parsing(_ -> undone, callback));
        });
  }

  private void retry(Consumer<CallResult<Result>> callback) {
    withPrompts(
        1,
        callback,
        (snapshot, prompts) -> {
          if (StoredPromptParser.hasImage(Json.text(prompts.getLast(), "text"))) {
            callback.accept(
                new CallResult.Failed<>(
                    "A message with an image cannot be retried. Use /undo and attach it again."));
            return;
          }
          // The stored text is what the model got, which for a skill is more than was typed.
          Function<JsonNode, Result> resend =
              reply -> new Result("", Json.text(reply.path("target_message"), "content"), "");
          rewind(snapshot, prompts.getLast(), parsing(resend, callback));
        });
  }

  /** Hermes reads a lone {@code focus} as the whole argument, options included. */
  private void compress(String argument, Consumer<CallResult<Result>> callback) {
    ObjectNode payload = argument.isEmpty() ? Json.object() : Json.object().put("focus", argument);
    mutator.apply("compress", payload, parsing(HistoryCommands::report, callback));
  }

  /**
   * Fetches the chat's revision and then its last prompts, oldest first, so that Hermes refuses the
   * rewind if they change meanwhile. If there are none, it reports a failure.
   */
  private void withPrompts(
      int count, Consumer<CallResult<Result>> callback, BiConsumer<JsonNode, List<JsonNode>> next) {
    session.lookUp(
        "session.resume",
        session.params().put("omit_messages", true),
        callback,
        snapshot ->
            collectPrompts(
                HistoryPage.NEWEST, List.of(), count, callback, it -> next.accept(snapshot, it)));
  }

  private void collectPrompts(
      String cursor,
      List<JsonNode> newer,
      int count,
      Consumer<CallResult<Result>> callback,
      Consumer<List<JsonNode>> next) {
    session.lookUp(
        TranscriptCall.METHOD,
        new TranscriptCall(cursor, PAGE_SIZE).params(session.params()),
        callback,
        page -> {
          List<JsonNode> prompts =
              Stream.concat(
                      page.path("rows").valueStream().filter(HistoryCommands::isPrompt),
                      newer.stream())
                  .toList();
          String older = Json.text(page, "next_cursor");
          if (!cursor.equals(HistoryPage.NEWEST) && page.path("reset").booleanValue()) {
            callback.accept(new CallResult.Failed<>("The chat has just changed. Try again."));
          } else if (prompts.size() < count && !older.isEmpty()) {
            collectPrompts(older, prompts, count, callback, next);
          } else if (prompts.isEmpty()) {
            callback.accept(new CallResult.Failed<>("This chat has no message to go back to."));
          } else {
            next.accept(prompts.subList(Math.max(0, prompts.size() - count), prompts.size()));
          }
        });
  }

  private static boolean isPrompt(JsonNode row) {
    String kind = Json.text(row, "display_kind");
    return Json.text(row, "role").equals("user")
        && !kind.equals("steer")
        && InsertedTextParser.isTyped(Json.text(row, "text"), kind);
  }

  private void rewind(JsonNode snapshot, JsonNode prompt, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode payload = Json.object().put("target_message_id", prompt.path("row_id").asLong());
    mutator.applyTo(snapshot, "rewind", payload, callback);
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
