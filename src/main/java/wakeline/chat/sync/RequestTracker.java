package wakeline.chat.sync;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import wakeline.chat.model.Request;
import wakeline.chat.port.ChatContext;
import wakeline.chat.view.RequestCard;
import wakeline.chat.view.RequestCard.State;
import wakeline.link.CallResult;

/**
 * Tracks one chat's approvals and questions. An answer is sent once, right after a ping. It is
 * never queued or retried, because later it might approve something that the user has not seen.
 */
public final class RequestTracker {
  private static final String NOT_SENT =
      "The gateway was not connected, so your answer was not sent.";

  /** Sends one answer. The result is false if the request was no longer waiting. */
  public interface Responder {
    void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done);
  }

  private final ChatContext context;
  private final Responder remote;
  private final Runnable onChanged;
  private final Consumer<Request> onRequest;
  private final Consumer<Request> onAnswerFailed;
  private final Map<String, RequestCard> cards = new LinkedHashMap<>();
  private final Set<String> withdrawnMeanwhile = new HashSet<>();

  public RequestTracker(
      ChatContext context,
      Responder remote,
      Runnable onChanged,
      Consumer<Request> onRequest,
      Consumer<Request> onAnswerFailed) {
    this.context = context;
    this.remote = remote;
    this.onChanged = onChanged;
    this.onRequest = onRequest;
    this.onAnswerFailed = onAnswerFailed;
  }

  public List<RequestCard> cards() {
    return List.copyOf(cards.values());
  }

  public boolean hasWaiting() {
    return cards.values().stream().anyMatch(RequestCard::waits);
  }

  void ask(Request request) {
    RequestCard known = cards.get(request.id());
    if (known == null) {
      cards.put(request.id(), new RequestCard(request, State.OPEN, ""));
      onRequest.accept(request);
    } else {
      cards.put(request.id(), new RequestCard(request, known.state(), known.note()));
    }
  }

  void withdraw(String id, boolean expired) {
    RequestCard card = cards.get(id);
    if (card != null && card.state() == State.ANSWERING) {
      withdrawnMeanwhile.add(id);
    }
    if (card == null || card.state() != State.OPEN) {
      return;
    }
    if (!expired || card.request() instanceof Request.Unanswerable) {
      cards.remove(id);
    } else {
      set(card.request(), State.EXPIRED, "This no longer waits for an answer.");
    }
  }

  /** Takes the gateway's full list of open requests. */
  public void reconcile(List<Request> open) {
    open.forEach(this::ask);
    List<String> ids = open.stream().map(Request::id).toList();
    for (String id : List.copyOf(cards.keySet())) {
      if (!ids.contains(id)) {
        withdraw(id, true);
      }
    }
  }

  /** Removes the cards of earlier turns. */
  void forgetClosed() {
    cards.values().removeIf(card -> !card.waits());
  }

  public void answer(String id, Request.Answer answer) {
    RequestCard card = cards.get(id);
    if (card != null && card.state() == State.OPEN) {
      Request request = card.request();
      set(request, State.ANSWERING, "");
      context.afterPing(
          () -> remote.answer(request, answer, result -> answered(request, answer, result)),
          () -> answered(request, answer, new CallResult.NeverSent<>()));
      onChanged.run();
    }
  }

  private void answered(Request request, Request.Answer answer, CallResult<Boolean> result) {
    switch (result) {
      case CallResult.Ok<Boolean> ok when ok.value() ->
          set(request, State.ANSWERED, summary(answer));
      case CallResult.Ok<Boolean> _ ->
          set(request, State.EXPIRED, "Hermes was no longer waiting for this answer.");
      case CallResult.Rejected<Boolean> rejected -> set(request, State.OPEN, rejected.message());
      case CallResult.Failed<Boolean> failed -> set(request, State.OPEN, failed.message());
      case CallResult.NeverSent<Boolean> _ -> set(request, State.OPEN, NOT_SENT);
      case CallResult.MayHaveArrived<Boolean> _ ->
          set(request, State.OPEN, "The connection dropped, so your answer may not have arrived.");
    }
    if (withdrawnMeanwhile.remove(request.id())) {
      withdraw(request.id(), true);
    } else if (!(result instanceof CallResult.Ok)) {
      onAnswerFailed.accept(request);
    }
    onChanged.run();
  }

  private static String summary(Request.Answer answer) {
    return switch (answer) {
      case Request.ApprovalAnswer(Request.Choice choice) ->
          switch (choice) {
            case ONCE -> "Approved.";
            case SESSION -> "Approved for this chat.";
            case ALWAYS -> "Approved from now on.";
            case DENY -> "Denied.";
          };
      case Request.SecretAnswer(String value) -> value.isEmpty() ? "Declined." : "Sent.";
      case Request.QuestionAnswers(List<List<String>> picks) ->
          picks.stream().allMatch(List::isEmpty) ? "Skipped." : "Answered.";
    };
  }

  private void set(Request request, State state, String note) {
    // The card keeps its own request, whose choices may have changed during the answer.
    cards.computeIfPresent(request.id(), (_, card) -> new RequestCard(card.request(), state, note));
  }
}
