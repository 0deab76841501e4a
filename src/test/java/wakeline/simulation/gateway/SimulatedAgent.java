package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import wakeline.chat.model.TurnEnding;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.simulation.SimulatedSocket;

/**
 * Plays one turn, by the prompt's first word: {@code count N} streams N words that no other turn
 * has, {@code delete N} asks to run N commands in turn, {@code work N} runs a tool for N seconds,
 * {@code ask} puts a question, {@code sudo} asks for a password, {@code fail} fails, {@code break}
 * fails in mid-reply, and anything else always gets the same answer.
 */
public final class SimulatedAgent {
  public static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration PACE = Duration.ofMillis(50);

  final TurnRecord run;
  private final SimulatedGateway gateway;
  private final Loop loop;
  private final AgentSession session;
  private final String name;
  private final StringBuilder segment = new StringBuilder();
  private Cancellable next = Cancellable.NONE;
  private ObjectNode request;
  private Consumer<String> onAnswer;

  SimulatedAgent(SimulatedGateway gateway, Loop loop, AgentSession session, TurnRecord run) {
    this.gateway = gateway;
    this.loop = loop;
    this.session = session;
    this.run = run;
    this.name = gateway.newName("t");
  }

  void start() {
    List<String> words = List.of(run.prompt.split("\\s+"));
    if (gateway.followsModelScript) {
      followModelScript(words);
      return;
    }
    switch (words.getFirst()) {
      case "count" -> say(words(Integer.parseInt(words.get(1))), this::finish);
      case "delete" -> say(words(1), () -> delete(Integer.parseInt(words.get(1))));
      case "work" -> work(Duration.ofSeconds(Integer.parseInt(words.get(1))));
      case "ask" ->
          ask("clarify", "Which colour?", it -> say(List.of("Chose " + it), this::finish));
      case "sudo" -> ask("sudo", "apt upgrade", _ -> conclude("Upgraded."));
      case "fail" -> next = loop.schedule(PACE, this::fail);
      case "break" -> say(words(3), this::breakOff);
      default -> say(List.of("All", " right"), this::finish);
    }
  }

  private void followModelScript(List<String> words) {
    switch (words.getFirst()) {
      case "count" ->
          say(
              IntStream.rangeClosed(1, Integer.parseInt(words.get(2)))
                  .mapToObj(i -> (i == 1 ? "" : " ") + i)
                  .toList(),
              this::finish);
      case "delete" ->
          say(
              List.of("Let me check."),
              () ->
                  ask(
                      "approval",
                      "rm -rf scratch",
                      it ->
                          conclude(
                              it.equals("once")
                                  ? "The command ran."
                                  : "The command was not run.")));
      case "ask" -> ask("clarify", "Which colour?", it -> conclude("You chose " + it + "."));
      case "fail" -> next = loop.schedule(PACE, this::fail);
      default -> conclude("You said: " + run.prompt);
    }
  }

  private void conclude(String text) {
    say(List.of(text), this::finish);
  }

  Optional<JsonNode> request() {
    return Optional.ofNullable(request);
  }

  /** An old approval has no id, so it answers to the name of its kind. */
  boolean answer(SimulatedSocket socket, String requestId, JsonNode answer) {
    if (request == null || !request.get("id").asText().equals(requestId)) {
      return false;
    }
    String word = answer.path(answer.has("choice") ? "choice" : "answer").asText();
    if (answer.has("choice") && !word.equals("deny")) {
      gateway.consents.add(new SimulatedGateway.Consent(session.chat().openCall.subject(), socket));
    }
    next.cancel();
    request = null;
    Duration takes = word.equals("deny") ? PACE : gateway.approvedCommandTakes;
    next = loop.schedule(takes, () -> onAnswer.accept(word));
    return true;
  }

  void interrupt() {
    if (run.ending == null) {
      next.cancel();
      withdraw("interrupted");
      endTool(object());
      storeSegment("interrupted");
      end(TurnEnding.STOPPED, object().put("status", "interrupted"));
    }
  }

  private List<String> words(int count) {
    return IntStream.range(0, count).mapToObj(i -> (i == 0 ? "" : " ") + name + "." + i).toList();
  }

  private void say(List<String> pieces, Runnable continuation) {
    if (pieces.isEmpty()) {
      continuation.run();
      return;
    }
    next =
        loop.schedule(
            run.prompt.endsWith(" fast") ? PACE.dividedBy(10) : PACE,
            () -> {
              String delta =
                  (segment.isEmpty() && !run.streamed.isEmpty() ? "\n\n" : "") + pieces.getFirst();
              segment.append(pieces.getFirst());
              run.streamed.append(delta);
              session.emit("message.delta", object().put("text", delta));
              say(pieces.subList(1, pieces.size()), continuation);
            });
  }

  private void delete(int commands) {
    if (commands == 0) {
      say(List.of("Done."), this::finish);
    } else {
      ask("approval", gateway.newName("rm -rf folder"), _ -> delete(commands - 1));
    }
  }

  private void work(Duration takes) {
    startTool("terminal", "make");
    next =
        loop.schedule(
            takes,
            () -> {
              endTool(object());
              say(words(2), this::finish);
            });
  }

  private void ask(String method, String subject, Consumer<String> continuation) {
    boolean approval = method.equals("approval");
    startTool(approval ? "terminal" : "clarify", subject);
    request = session.raise(method, subject);
    onAnswer =
        answer -> {
          endTool(approval ? commandResult(answer) : object());
          continuation.accept(answer);
        };
    next =
        loop.schedule(
            ANSWER_TIMEOUT,
            () -> {
              withdraw("timeout");
              onAnswer.accept("nothing");
            });
  }

  private static ObjectNode commandResult(String answer) {
    return answer.equals("deny") || answer.equals("nothing")
        ? object().put("output", "").put("exit_code", -1).put("error", "BLOCKED: not approved")
        : object().put("output", "").put("exit_code", 0).put("approval", "approved by the user");
  }

  private void withdraw(String reason) {
    if (request != null) {
      session.withdraw(request, reason);
    }
    request = null;
  }

  private void startTool(String tool, String subject) {
    var call = new ToolCallFinder.OpenCall(gateway.newName("call"), tool, subject);
    gateway.store(session.chat(), "assistant", segment.toString(), "", call, "");
    segment.setLength(0);
    session.chat().openCall = call;
    emitTool("tool.start", object());
  }

  private void endTool(ObjectNode result) {
    ToolCallFinder.OpenCall call = session.chat().openCall;
    if (call != null) {
      gateway.store(session.chat(), "tool", call.subject(), "", call, result.toString());
      emitTool("tool.complete", object().set("result", result));
      session.chat().openCall = null;
    }
  }

  private void emitTool(String type, ObjectNode payload) {
    ToolCallFinder.OpenCall call = session.chat().openCall;
    session.emit(
        type,
        payload.put("tool_id", call.id()).put("name", call.tool()).put("context", call.subject()));
  }

  private void finish() {
    ObjectNode completion = object().put("status", "complete").put("text", segment.toString());
    storeSegment("");
    end(TurnEnding.ANSWERED, completion);
  }

  private void fail() {
    if (!gateway.isOld()) {
      gateway.store(session.chat(), "assistant", ServeSession.FAILURE, "failed_turn");
    }
    end(TurnEnding.FAILED, object().put("status", "error").put("text", ServeSession.FAILURE));
  }

  private void breakOff() {
    storeSegment("length");
    end(TurnEnding.FAILED, object().put("status", "error").put("text", ServeSession.FAILURE));
  }

  private void storeSegment(String kind) {
    if (!segment.isEmpty()) {
      gateway.store(session.chat(), "assistant", segment.toString(), kind);
      segment.setLength(0);
    }
  }

  private void end(TurnEnding ending, ObjectNode completion) {
    run.ending = ending;
    session.end(run, completion);
  }
}
