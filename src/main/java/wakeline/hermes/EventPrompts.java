package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.Request;
import wakeline.chat.Request.Approval;
import wakeline.chat.Request.Choice;
import wakeline.chat.TurnEvent;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.Outcome;

/**
 * One chat's approvals and questions in their old form: plain events, never repeated or cancelled.
 *
 * <p>Such an approval has no id, and an answer goes to whichever one is waiting. So each is tied to
 * its tool call, and whenever we cannot be sure that the one on screen is the one waiting, it can
 * only be denied.
 */
final class EventPrompts {
  private static final String ID_PREFIX = "event:";
  private static final String MAY_WAIT =
      "An approval or a question may have come while the link was down, and this gateway cannot"
          + " repeat it. If nothing moves, stop the turn.";

  /** A request as it came; {@code sure} is whether an answer is known to reach this very one. */
  private record Open(Request request, String toolId, boolean sure) {
    Request shown() {
      return request instanceof Approval it && !sure
          ? new Approval(it.id(), it.command(), it.reason(), List.of(Choice.DENY), it.certain())
          : request;
    }

    boolean isGuess() {
      return request instanceof Request.Unanswerable
          || (request instanceof Approval it && !it.certain());
    }
  }

  private final JsonRpcGatewayClient link;
  private final Consumer<TurnEvent> events;
  private final Map<String, Open> open = new LinkedHashMap<>();
  private String runningTool = "";
  private boolean afterGap;

  /** Counts signs of progress, each of which outdates what the stored rows said before it. */
  private long progress;

  EventPrompts(JsonRpcGatewayClient link, Consumer<TurnEvent> events) {
    this.link = link;
    this.events = events;
  }

  /** Whether the request came in this form, so that it must be answered in this form. */
  static boolean made(Request request) {
    return request.id().startsWith(ID_PREFIX);
  }

  /** The requests that are open, given whether a snapshot shows a turn running. */
  List<Request> requests(boolean running) {
    if (!running) {
      open.clear();
    }
    return open.values().stream().map(Open::shown).toList();
  }

  void observe(String type, JsonNode payload) {
    String requestId = ID_PREFIX + Json.text(payload, "request_id");
    switch (type) {
      case "approval.request" -> {
        progressed();
        boolean alone = open.values().stream().noneMatch(it -> it.request instanceof Approval);
        if (!alone) {
          distrustApprovals();
        }
        show(new Open(RequestFormats.approval(newId(), payload), runningTool, alone));
      }
      case "clarify.request" -> ask(RequestFormats.questions(requestId, payload));
      case "sudo.request" -> ask(RequestFormats.unsupported(requestId, "the sudo password"));
      case "secret.request" -> ask(RequestFormats.unsupported(requestId, "a secret"));
      case "tool.start" -> {
        progressed();
        runningTool = Json.text(payload, "tool_id");
      }
      case "tool.complete" -> {
        progressed();
        String toolId = Json.text(payload, "tool_id");
        close(it -> it.toolId.equals(toolId) || it.toolId.isEmpty());
      }
      case "message.delta" -> progressed();
      case "message.complete" -> turnOver();
      default -> {}
    }
  }

  private void turnOver() {
    progress++;
    runningTool = "";
    close(_ -> true);
  }

  /** Events were lost in mid-turn: work out from the open tool calls what may be waiting. */
  void recover(OpenCalls calls, String storedId) {
    afterGap = true;
    runningTool = "";
    open.replaceAll((_, it) -> new Open(it.request, it.toolId, false));
    long asOf = ++progress;
    calls.find(
        storedId,
        found -> {
          if (progress == asOf) {
            recovered(found);
          }
        });
  }

  private void recovered(Optional<List<OpenCalls.Call>> found) {
    found.ifPresent(
        calls -> close(it -> calls.stream().noneMatch(call -> call.id().equals(it.toolId))));
    Optional<OpenCalls.Call> only = found.filter(calls -> calls.size() == 1).map(List::getFirst);
    // A terminal call asks at most once, so the same open call means the same approval.
    Optional<OpenCalls.Call> command = only.filter(call -> call.tool().equals("terminal"));
    if (command.isPresent() && open.size() == 1) {
      Open known = open.values().iterator().next();
      show(new Open(known.request, known.toolId, true));
    } else if (open.isEmpty() && command.isPresent()) {
      var guess =
          new Approval(
              newId(), command.get().subject(), "", List.of(Choice.ONCE, Choice.DENY), false);
      show(new Open(guess, command.get().id(), true));
    } else if (open.isEmpty() && !found.equals(Optional.of(List.of()))) {
      String explanation =
          only.filter(call -> call.tool().equals("clarify"))
              .map(
                  call ->
                      "While the link was down Hermes asked: “%s” This gateway cannot take a late answer. Stop the turn, and answer in a message."
                          .formatted(call.subject()))
              .orElse(MAY_WAIT);
      show(
          new Open(
              new Request.Unanswerable(newId(), explanation),
              only.map(OpenCalls.Call::id).orElse(""),
              true));
    }
  }

  void answer(
      String liveId, Request request, Request.Answer answer, Consumer<Outcome<Boolean>> done) {
    Consumer<Outcome<Boolean>> closing =
        outcome -> {
          if (outcome instanceof Outcome.Ok) {
            open.remove(request.id());
          }
          done.accept(outcome);
        };
    switch (answer) {
      case Request.Decision(Choice choice) -> {
        Open now = open.get(request.id());
        if (now == null) {
          done.accept(new Outcome.Ok<>(false));
        } else if (now.shown() instanceof Approval it && it.choices().contains(choice)) {
          link.call(
              "approval.respond",
              Json.session(liveId).put("choice", RequestFormats.word(choice)),
              outcome -> closing.accept(outcome.map(reply -> reply.path("resolved").asInt() > 0)));
        } else {
          done.accept(new Outcome.Rejected<>(0, "Another command may be the one waiting now."));
        }
      }
      case Request.Picks(List<List<String>> picks) ->
          link.call(
              "clarify.respond",
              Json.object()
                  .put("request_id", request.id().substring(ID_PREFIX.length()))
                  .put("answer", String.join(", ", picks.getFirst())),
              outcome ->
                  closing.accept(
                      outcome instanceof Outcome.Rejected<?> no && no.code() == ErrorCodes.NOT_NOW
                          ? new Outcome.Ok<>(false)
                          : outcome.map(reply -> !Json.text(reply, "status").equals("expired"))));
    }
  }

  private void ask(Request request) {
    progressed();
    show(new Open(request, runningTool, true));
  }

  /** The turn has moved on, so whatever was carried over a gap no longer waits. */
  private void progressed() {
    progress++;
    if (afterGap) {
      afterGap = false;
      close(_ -> true);
    }
  }

  private void distrustApprovals() {
    for (Open it : List.copyOf(open.values())) {
      show(new Open(it.request, it.toolId, false));
    }
  }

  private void show(Open request) {
    open.put(request.request.id(), request);
    events.accept(new TurnEvent.Asked(request.shown()));
  }

  private void close(Predicate<Open> which) {
    for (Open it : open.values().stream().filter(which).toList()) {
      open.remove(it.request.id());
      events.accept(new TurnEvent.Withdrawn(it.request.id(), !it.isGuess()));
    }
  }

  private static String newId() {
    return ID_PREFIX + UUID.randomUUID();
  }
}
