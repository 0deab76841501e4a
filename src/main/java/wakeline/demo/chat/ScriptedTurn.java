package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** Plays the script for one prompt as events and rows, until it ends or is interrupted. */
final class ScriptedTurn {
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration THINKING_GAP = Duration.ofMillis(30);
  private static final Duration TOOL_TIME = Duration.ofMillis(200);
  private static final String FAILURE = "The scripted model failed, as you asked.";

  private final Loop loop;
  private final LiveSession session;
  private final String prompt;
  private final long userRow;
  private final List<Long> rows = new ArrayList<>();
  private final List<String> corrections = new ArrayList<>();
  private final StringBuilder streamed = new StringBuilder();

  /** Holds the text since the last tool call or correction, which becomes the next row. */
  private final StringBuilder segment = new StringBuilder();

  private final StringBuilder reasoning = new StringBuilder();
  private Cancellable next = Cancellable.NONE;
  private @Nullable ServerRequest request;
  private Runnable abandonTool = () -> {};
  private boolean failed;

  ScriptedTurn(Loop loop, LiveSession session, String prompt, long userRow) {
    this.loop = loop;
    this.session = session;
    this.prompt = prompt;
    this.userRow = userRow;
    rows.add(userRow);
  }

  /** Begins after the current task, which may still be ending the turn before. */
  void start() {
    next =
        loop.schedule(
            Duration.ZERO,
            () -> {
              session.announceTurn(prompt);
              play(TurnScript.of(prompt));
            });
  }

  String prompt() {
    return prompt;
  }

  boolean failed() {
    return failed;
  }

  Optional<ServerRequest> request() {
    return Optional.ofNullable(request);
  }

  ObjectNode inflight() {
    ObjectNode inflight =
        object("user", prompt, "assistant", streamed.toString(), "streaming", !failed);
    if (!corrections.isEmpty()) {
      corrections.forEach(inflight.withArrayProperty("corrections")::add);
    }
    return failed ? inflight.setAll(failure()) : inflight;
  }

  /** Drops what the model was saying and has it answer the correction, within this turn. */
  void redirect(String correction) {
    breakOff();
    corrections.add(correction);
    store("user", correction, object());
    next = loop.schedule(Duration.ZERO, () -> play(TurnScript.of(correction)));
  }

  void interrupt() {
    String partial = segment.isEmpty() ? null : segment.toString();
    breakOff();
    complete(object("text", partial, "status", "interrupted"), false);
  }

  private void breakOff() {
    next.cancel();
    withdraw("interrupted");
    abandonTool.run();
    storeSegment(object("display_metadata", object("interrupted", true)));
  }

  private void play(TurnScript script) {
    play(script, this::finish);
  }

  private void play(TurnScript script, Runnable onDone) {
    switch (script) {
      case TurnScript.Say say -> stream(say, 0, onDone);
      case TurnScript.AskTool use ->
          stream(TurnScript.say(use.preamble()), 0, () -> call(use.tool()));
      case TurnScript.Fail _ -> fail();
      case TurnScript.Steps(List<TurnScript> steps) when steps.isEmpty() -> onDone.run();
      case TurnScript.Steps(List<TurnScript> steps) ->
          play(
              steps.getFirst(),
              () -> play(new TurnScript.Steps(steps.subList(1, steps.size())), onDone));
      case TurnScript.Think(List<String> pieces) -> think(pieces, onDone);
      case TurnScript.RunTool run -> run(run, onDone);
      case TurnScript.ReportUsage(ObjectNode usage) -> {
        session.emit("session.usage", object("usage", usage));
        onDone.run();
      }
    }
  }

  private void think(List<String> pieces, Runnable onDone) {
    if (pieces.isEmpty()) {
      onDone.run();
      return;
    }
    reasoning.append(pieces.getFirst());
    session.emit("reasoning.delta", object("text", pieces.getFirst()));
    next = loop.schedule(THINKING_GAP, () -> think(pieces.subList(1, pieces.size()), onDone));
  }

  private void run(TurnScript.RunTool run, Runnable onDone) {
    Consumer<ObjectNode> endTool = startTool(run.name(), run.context(), run.args());
    next =
        loop.schedule(
            TOOL_TIME,
            () -> {
              endTool.accept(run.result());
              onDone.run();
            });
  }

  private void stream(TurnScript.Say say, int index, Runnable onDone) {
    if (index == say.pieces().size()) {
      onDone.run();
      return;
    }
    String piece = say.pieces().get(index);
    String delta = index == 0 && !streamed.isEmpty() ? "\n\n" + piece : piece;
    segment.append(piece);
    streamed.append(delta);
    session.emit("message.delta", object("text", delta));
    next = loop.schedule(say.gap(), () -> stream(say, index + 1, onDone));
  }

  private void call(ScriptedTool tool) {
    Consumer<ObjectNode> endTool = startTool(tool.name(), tool.context(), tool.args());
    Map<String, JsonNode> remembered = session.rememberedAnswers();
    Consumer<JsonNode> proceed =
        answer -> {
          ScriptedTool.Result toolResult = tool.onAnswer().apply(answer);
          if (toolResult.remembered()) {
            remembered.put(tool.name(), answer);
          }
          endTool.accept(toolResult.result());
          play(TurnScript.say(List.of(toolResult.message())));
        };
    Optional.ofNullable(remembered.get(tool.name()))
        .ifPresentOrElse(proceed, () -> ask(tool.requestMethod(), tool.requestParams(), proceed));
  }

  /** Announces a tool call, and returns what ends it with a result. */
  private Consumer<ObjectNode> startTool(String name, String context, ObjectNode args) {
    String id = "call_" + DemoJson.randomHex(16);
    Duration began = loop.elapsed();
    session.emit("tool.generating", object("name", name));
    if (!segment.isEmpty()) {
      session.emit("message.interim", object("text", segment.toString(), "already_streamed", true));
    }
    ObjectNode function = object("name", name, "arguments", args.toString());
    ObjectNode call = object("id", id, "type", "function", "function", function);
    storeSegment(object("finish_reason", "tool_calls", "tool_calls", List.of(call)));
    session.emit(
        "tool.start", object("tool_id", id, "name", name, "context", context, "args", args));
    Consumer<ObjectNode> end =
        result -> {
          abandonTool = () -> {};
          store(
              "tool",
              result.toString(),
              object("name", name, "context", context, "tool_call_id", id, "args", args));
          session.emit(
              "tool.complete",
              object("tool_id", id, "name", name, "args", args, "result", result)
                  .put("duration_s", DemoJson.seconds(loop.elapsed().minus(began))));
        };
    abandonTool =
        () ->
            end.accept(
                object("status", "blocked", "error", "BLOCKED: withdrawn before an answer."));
    return end;
  }

  /** Asks the clients. Where no answer can come, the result is empty, which declines. */
  private void ask(String method, ObjectNode params, Consumer<JsonNode> onResult) {
    var asked =
        new ServerRequest(
            "srq-" + DemoJson.randomHex(12),
            method,
            params.put("session_id", session.id()),
            result -> {
              next.cancel();
              request = null;
              next = loop.schedule(Duration.ZERO, () -> onResult.accept(result));
            });
    if (!session.ask(asked)) {
      onResult.accept(object());
      return;
    }
    request = asked;
    next =
        loop.schedule(
            ANSWER_TIMEOUT,
            () -> {
              withdraw("timeout");
              onResult.accept(object());
            });
  }

  private void withdraw(String reason) {
    request()
        .ifPresent(
            open ->
                session.emit(
                    "request.cancel",
                    object("id", open.id(), "method", open.method(), "reason", reason)));
    request = null;
  }

  private void finish() {
    String text = segment.toString();
    storeSegment(object("finish_reason", "stop"));
    complete(object("text", text, "status", "complete"), true);
  }

  private void fail() {
    failed = true;
    store(
        "assistant",
        FAILURE,
        object("display_kind", "failed_turn", "display_metadata", object("error", FAILURE)));
    complete(failure().put("text", FAILURE), false);
  }

  private void complete(ObjectNode payload, boolean whole) {
    ObjectNode persisted = object("row_ids", rows, "complete", whole, "user_row_id", userRow);
    if (whole) {
      persisted.put("final_assistant_row_id", rows.getLast());
    }
    session.endTurn(payload.set("persisted_turn", persisted));
  }

  private void storeSegment(ObjectNode extra) {
    if (!reasoning.isEmpty()) {
      extra.put("reasoning", reasoning.toString());
      reasoning.setLength(0);
    }
    store("assistant", segment.toString(), extra);
    segment.setLength(0);
  }

  private void store(String role, String text, ObjectNode extra) {
    rows.add(session.store(role, text, extra));
  }

  private static ObjectNode failure() {
    return object(
            "error_surface",
            object("layer", "provider", "code", "format_error", "retryable", false))
        .put("status", "error")
        .put("error", FAILURE)
        .put("recoverable", true);
  }
}
