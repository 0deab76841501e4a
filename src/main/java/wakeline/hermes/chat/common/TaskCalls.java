package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.BackgroundTask.Kind;
import wakeline.chat.model.BackgroundTask.State;
import wakeline.chat.model.Entry;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.wire.Dialect;
import wakeline.io.CodePoints;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Lists and stops one chat's subagents and background processes, and reads their events. */
record TaskCalls(ChatSession session) {
  static final String PROCESS_LABEL = "Process ";

  private static final int NO_SUCH_PROCESS = 4044;
  private static final int OUTPUT_LINES = 3;
  private static final int MAX_LINE_LENGTH = 200;

  static boolean startsTask(Entry.Tool call) {
    return call.name().equals("delegate_task")
        || (call.name().equals("terminal") && call.result().contains(PROCESS_LABEL + "proc_"));
  }

  /**
   * Returns null for an event that names no subagent. Its "thinking" is only a spinner's wording.
   */
  static @Nullable TurnEvent parseEvent(String type, JsonNode payload) {
    String output =
        switch (type) {
          case "subagent.tool" ->
              Json.text(payload, "tool_name") + " " + Json.text(payload, "text");
          case "subagent.complete" -> Json.text(payload, "summary", "text");
          default -> "";
        };
    State state =
        type.equals("subagent.complete") ? ending(Json.text(payload, "status")) : State.RUNNING;
    return Json.text(payload, "subagent_id").isEmpty()
        ? null
        : new TurnEvent.TaskChanged(subagent(payload, state, output));
  }

  /** Hermes 0.19 can list only the subagents of all its chats. */
  void list(Consumer<CallResult<List<BackgroundTask>>> callback) {
    boolean old = session.socket().dialect() == Dialect.OLD;
    session.lookUp(
        "process.list",
        session.params(),
        callback,
        processes ->
            session.lookUp(
                old ? "delegation.status" : "subagent.list",
                session.params(),
                callback,
                subagents ->
                    callback.accept(
                        new CallResult.Ok<>(
                            Stream.concat(
                                    processes
                                        .path("processes")
                                        .valueStream()
                                        .map(TaskCalls::process),
                                    subagents
                                        .path(old ? "active" : "subagents")
                                        .valueStream()
                                        .map(it -> subagent(it, State.RUNNING, "")))
                                .toList()))));
  }

  void stop(BackgroundTask task, Consumer<CallResult<Boolean>> callback) {
    switch (task.kind()) {
      case SUBAGENT ->
          session.call(
              "subagent.interrupt",
              session.params().put("subagent_id", task.id()),
              CallResults.parsing(reply -> reply.path("found").booleanValue(), callback));
      case PROCESS ->
          session.call(
              "process.kill",
              session.params().put("process_id", task.id()),
              result -> callback.accept(killResult(result)));
    }
  }

  private static CallResult<Boolean> killResult(CallResult<JsonNode> result) {
    if (result instanceof CallResult.Ok(JsonNode reply)
        && Json.text(reply, "status").equals("error")) {
      return new CallResult.Failed<>("Hermes says: " + Json.text(reply, "error"));
    }
    return CallResults.hasCode(result, NO_SUCH_PROCESS)
        ? new CallResult.Ok<>(false)
        : CallResults.explain(result).map(reply -> Json.text(reply, "status").equals("killed"));
  }

  private static BackgroundTask subagent(JsonNode fields, State state, String output) {
    return new BackgroundTask(
        Json.text(fields, "subagent_id"),
        Kind.SUBAGENT,
        Json.text(fields, "goal"),
        state,
        lastLines(output),
        "");
  }

  private static State ending(String status) {
    return switch (status) {
      case "completed" -> State.DONE;
      case "interrupted", "cancelled" -> State.STOPPED;
      case "failed", "error", "timeout" -> State.FAILED;
      default -> State.ENDED;
    };
  }

  private static BackgroundTask process(JsonNode fields) {
    return new BackgroundTask(
        Json.text(fields, "session_id"),
        Kind.PROCESS,
        Json.text(fields, "command"),
        processState(fields),
        lastLines(Json.text(fields, "output_tail", "output_preview")),
        "");
  }

  /** Python reports a process that a signal has ended with the signal's negative number. */
  private static State processState(JsonNode fields) {
    JsonNode code = fields.path("exit_code");
    if (Json.text(fields, "status").equals("running")) {
      return State.RUNNING;
    }
    if (!code.isIntegralNumber()) {
      return State.ENDED;
    }
    return switch (code.intValue()) {
      case 0 -> State.DONE;
      case -9, -15, 137, 143 -> State.STOPPED;
      default -> State.FAILED;
    };
  }

  private static String lastLines(String output) {
    List<String> lines =
        SlashCommandRunner.TERMINAL_CODES
            .matcher(output.replace('\r', '\n'))
            .replaceAll("")
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return lines.stream()
        .skip(Math.max(0, lines.size() - OUTPUT_LINES))
        .map(line -> CodePoints.truncate(line.strip(), MAX_LINE_LENGTH))
        .collect(Collectors.joining("\n"));
  }
}
