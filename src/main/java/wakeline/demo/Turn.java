package wakeline.demo;

import static wakeline.demo.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** One turn: plays the script for a prompt as events and rows, until it ends or is interrupted. */
final class Turn {
  private static final Duration ANSWER_TIME = Duration.ofMinutes(5);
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

  /** The text since the last tool call or correction, which becomes the next row. */
  private final StringBuilder segment = new StringBuilder();

  private final StringBuilder reasoning = new StringBuilder();
  private Cancellable next = Cancellable.NONE;
  private @Nullable ServerRequest request;
  private Runnable abandonTool = () -> {};
  private boolean failed;

  Turn(Loop loop, LiveSession session, String prompt, long userRow) {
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
              play(Script.of(prompt));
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
    next = loop.schedule(Duration.ZERO, () -> play(Script.of(correction)));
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

  private void play(Script script) {
    play(script, this::finish);
  }

  private void play(Script script, Runnable then) {
    switch (script) {
      case Script.Say say -> stream(say, 0, then);
      case Script.UseTool use -> stream(Script.say(use.preamble()), 0, () -> call(use.tool()));
      case Script.Fail _ -> fail();
      case Script.Steps(List<Script> steps) when steps.isEmpty() -> then.run();
      case Script.Steps(List<Script> steps) ->
          play(
              steps.getFirst(), () -> play(new Script.Steps(steps.subList(1, steps.size())), then));
      case Script.Think(List<String> pieces) -> think(pieces, then);
      case Script.Run run -> run(run, then);
      case Script.Report(ObjectNode usage) -> {
        session.emit("session.usage", object("usage", usage));
        then.run();
      }
    }
  }

  private void think(List<String> pieces, Runnable then) {
    if (pieces.isEmpty()) {
      then.run();
      return;
    }
    reasoning.append(pieces.getFirst());
    session.emit("reasoning.delta", object("text", pieces.getFirst()));
    next = loop.schedule(THINKING_GAP, () -> think(pieces.subList(1, pieces.size()), then));
  }

  private void run(Script.Run run, Runnable then) {
    Consumer<ObjectNode> endTool = startTool(run.name(), run.context(), run.args());
    next =
        loop.schedule(
            TOOL_TIME,
            () -> {
              endTool.accept(run.result());
              then.run();
            });
  }

  private void stream(Script.Say say, int index, Runnable then) {
    if (index == say.pieces().size()) {
      then.run();
      return;
    }
    String piece = say.pieces().get(index);
    String delta = index == 0 && !streamed.isEmpty() ? "\n\n" + piece : piece;
    segment.append(piece);
    streamed.append(delta);
    session.emit("message.delta", object("text", delta));
    next = loop.schedule(say.gap(), () -> stream(say, index + 1, then));
  }

  private void call(ScriptedTool tool) {
    Consumer<ObjectNode> endTool = startTool(tool.name(), tool.context(), tool.args());
    Map<String, JsonNode> standing = session.standingAnswers();
    Consumer<JsonNode> proceed =
        answer -> {
          ScriptedTool.Outcome outcome = tool.outcome().apply(answer);
          if (outcome.standing()) {
            standing.put(tool.name(), answer);
          }
          endTool.accept(outcome.result());
          play(Script.say(List.of(outcome.sentence())));
        };
    Optional.ofNullable(standing.get(tool.name()))
        .ifPresentOrElse(proceed, () -> ask(tool.requestMethod(), tool.requestParams(), proceed));
  }

  /** Announces a tool call, and returns what ends it with a result. */
  private Consumer<ObjectNode> startTool(String name, String context, ObjectNode args) {
    String id = "call_" + Frames.randomHex(16);
    Duration began = loop.elapsed();
    session.emit("tool.generating", object("name", name));
    if (!segment.isEmpty()) {
      session.emit("message.interim", object("text", segment.toString(), "already_streamed", true));
    }
    storeSegment(object());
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
              object(
                  "tool_id",
                  id,
                  "name",
                  name,
                  "args",
                  args,
                  "duration_s",
                  Frames.seconds(loop.elapsed().minus(began)),
                  "result",
                  result));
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
            "srq-" + Frames.randomHex(12),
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
            ANSWER_TIME,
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
    storeSegment(object());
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
        "status",
        "error",
        "error",
        FAILURE,
        "recoverable",
        true,
        "error_surface",
        object("layer", "provider", "code", "format_error", "retryable", false));
  }
}
