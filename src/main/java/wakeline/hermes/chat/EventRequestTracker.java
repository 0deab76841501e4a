package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Approval;
import wakeline.chat.model.Request.Choice;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.hermes.wire.HermesJson;

/**
 * One chat's approvals and questions in their old form: plain events, never repeated or cancelled.
 *
 * <p>Such an approval has no id, and an answer goes to whichever one is waiting. So each is tied to
 * its tool call, and whenever we cannot be sure that the one on screen is the one waiting, it can
 * only be denied.
 */
final class EventRequestTracker {
  private static final String ID_PREFIX = "event:";
  private static final String MAY_WAIT =
      "An approval or a question may have come while the link was down, and this gateway cannot"
          + " repeat it. If nothing moves, stop the turn.";

  /** A request as it came; {@code sure} is whether an answer is known to reach this very one. */
  private record OpenRequest(Request request, String toolId, boolean confirmed) {
    Request shown() {
      return request instanceof Approval it && !confirmed
          ? new Approval(it.id(), it.command(), it.reason(), List.of(Choice.DENY), it.certain())
          : request;
    }

    boolean isGuess() {
      return request instanceof Request.Unanswerable
          || (request instanceof Approval it && !it.certain());
    }
  }

  private final Consumer<Consumer<Optional<List<ToolCallFinder.OpenCall>>>> callFinder;
  private final Consumer<TurnEvent> events;
  private final Map<String, OpenRequest> open = new LinkedHashMap<>();
  private String runningTool = "";
  private String answeredTool = "";
  private boolean afterGap;

  /** Counts signs of progress, each of which outdates what the stored rows said before it. */
  private long progress;

  EventRequestTracker(
      Consumer<Consumer<Optional<List<ToolCallFinder.OpenCall>>>> callFinder,
      Consumer<TurnEvent> events) {
    this.callFinder = callFinder;
    this.events = events;
  }

  /** Whether the request came in this form, so that it must be answered in this form. */
  static boolean owns(Request request) {
    return request.id().startsWith(ID_PREFIX);
  }

  /** The requests that are open, given whether a snapshot shows a turn running. */
  List<Request> requests(boolean running) {
    if (!running) {
      open.clear();
    }
    return open.values().stream().map(OpenRequest::shown).toList();
  }

  void observe(String type, JsonNode payload) {
    String requestId = ID_PREFIX + HermesJson.text(payload, "request_id");
    switch (type) {
      case "approval.request" -> {
        progressed();
        boolean alone = open.values().stream().noneMatch(it -> it.request instanceof Approval);
        if (!alone) {
          distrustApprovals();
        }
        show(new OpenRequest(RequestFormat.approval(newId(), payload), runningTool, alone));
      }
      case "clarify.request" -> ask(RequestFormat.questions(requestId, payload));
      case "sudo.request" -> ask(RequestFormat.sudo(requestId, payload));
      case "secret.request" -> ask(RequestFormat.secret(requestId, payload));
      case "sudo.expire", "secret.expire" -> close(it -> it.request.id().equals(requestId));
      case "tool.start" -> {
        progressed();
        runningTool = HermesJson.text(payload, "tool_id");
        answeredTool = "";
      }
      case "tool.complete" -> {
        progressed();
        String toolId = HermesJson.text(payload, "tool_id");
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
    answeredTool = "";
    close(_ -> true);
  }

  /** Events were lost in mid-turn: work out from the open tool calls what may be waiting. */
  void recover() {
    distrustAll();
    long asOf = progress;
    callFinder.accept(
        found -> {
          if (progress == asOf) {
            recovered(found);
          }
        });
  }

  /**
   * Looks whether the turn has moved on unheard, as it does while another socket has its events.
   */
  void recheck() {
    recheck(() -> {});
  }

  void recheck(Runnable onDone) {
    long asOf = progress;
    callFinder.accept(
        found -> {
          if (progress == asOf && found.filter(this::areUnknown).isPresent()) {
            distrustAll();
            recovered(found);
          }
          onDone.run();
        });
  }

  private boolean areUnknown(List<ToolCallFinder.OpenCall> calls) {
    return !calls.isEmpty() && calls.stream().noneMatch(call -> call.id().equals(runningTool));
  }

  private void distrustAll() {
    progress++;
    afterGap = true;
    runningTool = "";
    open.replaceAll((_, it) -> new OpenRequest(it.request, it.toolId, false));
  }

  private void recovered(Optional<List<ToolCallFinder.OpenCall>> found) {
    found.ifPresent(
        calls -> close(it -> calls.stream().noneMatch(call -> call.id().equals(it.toolId))));
    Optional<ToolCallFinder.OpenCall> only =
        found.filter(calls -> calls.size() == 1).map(List::getFirst);
    runningTool = only.map(ToolCallFinder.OpenCall::id).orElse("");
    if (only.isPresent()
        && runningTool.equals(answeredTool)
        && only.get().tool().equals("terminal")) {
      return;
    }
    // A terminal call asks at most once, so the same open call means the same approval.
    Optional<ToolCallFinder.OpenCall> command = only.filter(call -> call.tool().equals("terminal"));
    if (command.isPresent() && open.size() == 1) {
      OpenRequest known = open.values().iterator().next();
      show(new OpenRequest(known.request, known.toolId, true));
    } else if (open.isEmpty() && command.isPresent()) {
      var guess =
          new Approval(
              newId(), command.get().subject(), "", List.of(Choice.ONCE, Choice.DENY), false);
      show(new OpenRequest(guess, command.get().id(), true));
    } else if (open.isEmpty() && !found.equals(Optional.of(List.of()))) {
      String explanation =
          only.filter(call -> call.tool().equals("clarify"))
              .map(
                  call ->
                      "While the link was down Hermes asked: “%s” This gateway cannot take a late answer. Stop the turn, and answer in a message."
                          .formatted(call.subject()))
              .orElse(MAY_WAIT);
      show(
          new OpenRequest(
              new Request.Unanswerable(newId(), explanation),
              only.map(ToolCallFinder.OpenCall::id).orElse(""),
              true));
    }
  }

  /** The request as it may be answered now, if it is still open. */
  Optional<Request> find(String id) {
    return Optional.ofNullable(open.get(id)).map(OpenRequest::shown);
  }

  /** The id of the tool call that an open request belongs to; empty if that is not known. */
  String toolOf(String id) {
    return Optional.ofNullable(open.get(id)).map(OpenRequest::toolId).orElse("");
  }

  /** The request takes no further answer: it has had one, or it no longer waits. */
  void settled(String id) {
    Optional.ofNullable(open.remove(id)).ifPresent(it -> answeredTool = it.toolId);
  }

  static String wireId(Request request) {
    return request.id().substring(ID_PREFIX.length());
  }

  private void ask(Request request) {
    progressed();
    show(new OpenRequest(request, runningTool, true));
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
    for (OpenRequest it : List.copyOf(open.values())) {
      show(new OpenRequest(it.request, it.toolId, false));
    }
  }

  private void show(OpenRequest request) {
    open.put(request.request.id(), request);
    events.accept(new TurnEvent.Asked(request.shown()));
  }

  private void close(Predicate<OpenRequest> which) {
    for (OpenRequest it : open.values().stream().filter(which).toList()) {
      open.remove(it.request.id());
      events.accept(new TurnEvent.Withdrawn(it.request.id(), !it.isGuess()));
    }
  }

  private static String newId() {
    return ID_PREFIX + UUID.randomUUID();
  }
}
