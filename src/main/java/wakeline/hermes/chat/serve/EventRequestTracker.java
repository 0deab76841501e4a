package wakeline.hermes.chat.serve;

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
import wakeline.hermes.chat.common.RequestFormat;
import wakeline.hermes.chat.serve.ToolCallFinder.OpenCall;
import wakeline.io.Json;

/**
 * Tracks one chat's approvals and questions in the old dialect. They come as plain events, which
 * are never repeated or cancelled.
 *
 * <p>Such an approval has no id, and an answer goes to whichever one is waiting. So each is tied to
 * its tool call, and can only be denied unless it is known to be the one that waits.
 */
final class EventRequestTracker {
  private static final String ID_PREFIX = "event:";
  private static final String MAY_WAIT =
      "An approval or a question may have come while you were disconnected, and this gateway cannot"
          + " repeat it. If the reply does not go on, stop the turn.";

  /** A request is {@code confirmed} if an answer is known to reach it and no other. */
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

  private final Consumer<Consumer<Optional<List<OpenCall>>>> callFinder;
  private final Consumer<TurnEvent> events;
  private final Map<String, OpenRequest> open = new LinkedHashMap<>();
  private String runningTool = "";
  private String answeredTool = "";
  private boolean afterGap;

  /** Counts signs of progress. Each makes the stored rows that were read before it out of date. */
  private long progress;

  EventRequestTracker(
      Consumer<Consumer<Optional<List<OpenCall>>>> callFinder, Consumer<TurnEvent> events) {
    this.callFinder = callFinder;
    this.events = events;
  }

  /** Returns whether the request came as an event, so that it must be answered in the old way. */
  static boolean owns(Request request) {
    return request.id().startsWith(ID_PREFIX);
  }

  /** Returns the open requests. None stays open once a snapshot shows that no turn runs. */
  List<Request> requests(boolean running) {
    if (!running) {
      open.clear();
    }
    return open.values().stream().map(OpenRequest::shown).toList();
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
        show(new OpenRequest(RequestFormat.approval(newId(), payload), runningTool, alone));
      }
      case "clarify.request" -> ask(RequestFormat.questions(requestId, payload));
      case "sudo.request" -> ask(RequestFormat.sudo(requestId, payload));
      case "secret.request" -> ask(RequestFormat.secret(requestId, payload));
      case "sudo.expire", "secret.expire" -> close(it -> it.request.id().equals(requestId));
      case "tool.start" -> {
        progressed();
        runningTool = Json.text(payload, "tool_id");
        answeredTool = "";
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
    answeredTool = "";
    close(_ -> true);
  }

  /** Infers from the open tool calls what may be waiting, after events were lost in mid-turn. */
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

  /** Checks whether the turn has moved on while another socket received the chat's events. */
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

  private boolean areUnknown(List<OpenCall> calls) {
    return !calls.isEmpty() && calls.stream().noneMatch(call -> call.id().equals(runningTool));
  }

  private void distrustAll() {
    progress++;
    afterGap = true;
    runningTool = "";
    open.replaceAll((_, it) -> new OpenRequest(it.request, it.toolId, false));
  }

  private void recovered(Optional<List<OpenCall>> found) {
    found.ifPresent(
        calls -> close(it -> calls.stream().noneMatch(call -> call.id().equals(it.toolId))));
    Optional<OpenCall> only = found.filter(calls -> calls.size() == 1).map(List::getFirst);
    runningTool = only.map(OpenCall::id).orElse("");
    if (only.isPresent()
        && runningTool.equals(answeredTool)
        && only.get().tool().equals("terminal")) {
      return;
    }
    // A terminal call asks at most once, so the same open call means the same approval.
    Optional<OpenCall> command = only.filter(call -> call.tool().equals("terminal"));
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
                      "While you were disconnected, Hermes asked: “%s” This gateway cannot take a late answer. Stop the turn, and answer in a message."
                          .formatted(call.subject()))
              .orElse(MAY_WAIT);
      show(
          new OpenRequest(
              new Request.Unanswerable(newId(), explanation),
              only.map(OpenCall::id).orElse(""),
              true));
    }
  }

  /** Returns the request as it may be answered now, if it is still open. */
  Optional<Request> find(String id) {
    return Optional.ofNullable(open.get(id)).map(OpenRequest::shown);
  }

  /** Returns the id of an open request's tool call, or the empty string if it is not known. */
  String toolOf(String id) {
    return Optional.ofNullable(open.get(id)).map(OpenRequest::toolId).orElse("");
  }

  /** Forgets a request that has been answered or has stopped waiting. */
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

  /** The turn has moved on, so a request from before a gap has stopped waiting. */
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
