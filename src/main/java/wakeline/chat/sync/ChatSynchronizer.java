package wakeline.chat.sync;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.view.ChatListState.AwayItem;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;

/** Keeps the local picture of one chat equal to the gateway's, from its events and snapshots. */
public final class ChatSynchronizer {

  /** The chat that is being synchronized. */
  public interface Listener {
    void changed();

    void onTurnEnded(TurnResult result);

    void onRequest(Request request);

    /** Something has happened that the user did not see, because the link was down. */
    void onMissed(AwayItem.Kind kind);
  }

  private final ChatContext context;
  private final ChatCache cache;
  private final Outbox outbox;
  private final Listener listener;
  private final RemoteChat remote;
  private final Transcript transcript = new Transcript();

  private final LostTurnTracker lostTurn;
  private final RequestTracker requests;
  private final SnapshotScheduler scheduler;
  private final MissedActivityTracker missedActivity;
  private boolean gatewayBusy;
  private boolean unavailable;
  private String problem = "";

  /**
   * Unlike a problem, this outlasts snapshots. It is shown until the user next acts on the chat.
   */
  private String notice = "";

  public ChatSynchronizer(ChatContext context, ChatCache cache, Outbox outbox, Listener listener) {
    this.context = context;
    this.cache = cache;
    this.outbox = outbox;
    this.listener = listener;
    remote = context.gateway().chat(this::onEvent);
    lostTurn = new LostTurnTracker(remote, outbox);
    requests =
        new RequestTracker(
            context,
            remote,
            listener,
            it -> context.listener().onAnswerFailed(cache.record().id(), it));
    scheduler = new SnapshotScheduler(context.loop(), remote, listener::changed);
    missedActivity = new MissedActivityTracker(context.loop(), listener::onMissed);
  }

  public RemoteChat remote() {
    return remote;
  }

  public Transcript transcript() {
    return transcript;
  }

  public RequestTracker requests() {
    return requests;
  }

  public String problem() {
    return problem.isEmpty() ? notice : problem;
  }

  public boolean isRunning() {
    return gatewayBusy || transcript.turn().isPresent();
  }

  public LostTurnTracker lostTurn() {
    return lostTurn;
  }

  /** Returns whether the chat must stay attached, although it may not be open. */
  public boolean hasWork() {
    return isRunning() || lostTurn.hasDecision();
  }

  public boolean isCurrent() {
    return scheduler.isCurrent();
  }

  /** Returns whether the chat cannot be attached, so that only {@link #refresh} tries again. */
  public boolean isUnavailable() {
    return unavailable;
  }

  public void restore(StoreResult<List<Entry>> cached) {
    switch (cached) {
      case StoreResult.Done(List<Entry> history) -> transcript.restore(history);
      case StoreResult.Failed(String reason) -> problem = reason;
    }
    listener.changed();
  }

  public void refresh() {
    notice = "";
    unavailable = false;
    scheduler.invalidate();
    listener.changed();
  }

  /** Makes the next {@link #catchUp} fetch a snapshot. */
  public void invalidate() {
    scheduler.invalidate();
  }

  public void linkChanged() {
    missedActivity.linkLost();
    scheduler.expectNothing();
    scheduler.invalidate();
    listener.changed();
  }

  /** Fetches a snapshot if one is needed. A message that is about to be sent needs a recent one. */
  public void catchUp(boolean aboutToSend) {
    if (aboutToSend && scheduler.isTooOldToSendOn()) {
      scheduler.invalidate();
      // Only a ping can show that the link is dead, so it does not wait for the snapshot.
      context.gateway().ping(_ -> {});
    }
    if (scheduler.beginFetch()) {
      if (!remote.receivesAllEvents()) {
        // Attaching may take the stream back from another socket, at a later point in the text.
        transcript.turn().ifPresent(Turn::suspendText);
      }
      remote.attach(cache.record().id(), cache.record().ids(), this::onAttachResult);
    } else if (scheduler.isCurrent()) {
      lostTurn.reportDecision(scheduler::pollLater);
    }
  }

  public void stop(Consumer<CallResult<Boolean>> done) {
    Optional<Turn> turn = transcript.turn();
    turn.ifPresent(it -> it.stopAsked(true));
    remote.interrupt(
        result -> {
          if (result instanceof CallResult.NeverSent) {
            turn.ifPresent(it -> it.stopAsked(false));
          }
          // A turn that is stopped before its agent is ready ends with no event.
          refresh();
          done.accept(result);
        });
  }

  public void submitted(OutboxMessage message, RemoteChat.SubmitResult result) {
    notice = "";
    if (result instanceof RemoteChat.Accepted(boolean queued) && !queued) {
      transcript.follow(message);
      scheduler.expectEvents();
    } else {
      scheduler.invalidate();
    }
  }

  private void onEvent(TurnEvent event) {
    listener.changed();
    missedActivity.eventReceived();
    switch (event) {
      case TurnEvent.Started _ -> started();
      case TurnEvent.Text(String text) -> streaming().ifPresent(turn -> turn.append(text));
      case TurnEvent.Thought(String text) ->
          streaming().ifPresent(turn -> turn.think(text, context.loop().elapsed()));
      case TurnEvent.Used(Usage usage) -> cache.saveUsage(usage);
      case TurnEvent.ToolUsed(Entry.Tool tool) ->
          streaming().ifPresent(turn -> turn.toolUsed(tool));
      case TurnEvent.Ended ended -> {
        // If no turn is followed, a snapshot has already reported this end.
        streaming().ifPresent(turn -> turn.end(ended));
        cache.saveUsage(ended.usage());
        scheduler.invalidate();
      }
      case TurnEvent.Status(String text) -> streaming().ifPresent(turn -> turn.note(text));
      case TurnEvent.Stopping(String reason) ->
          streaming().ifPresent(turn -> turn.stopBecause(reason));
      case TurnEvent.LostCallChanged _ -> {}
      case TurnEvent.Gap _ -> streaming().ifPresent(Turn::markGap);
      case TurnEvent.Changed _ -> scheduler.invalidate();
      case TurnEvent.ModelUnchanged(String message) -> {
        notice = message;
        scheduler.invalidate();
      }
      case TurnEvent.Problem(String text) -> {
        transcript.turn().ifPresentOrElse(turn -> turn.setProblem(text), () -> problem = text);
        transcript.turn().ifPresent(_ -> scheduler.invalidate());
      }
      case TurnEvent.Asked(Request request) -> {
        requests.ask(request);
        scheduler.discardPendingSnapshot();
      }
      case TurnEvent.Withdrawn(String id, boolean expired) -> {
        if (requests.withdraw(id, expired)) {
          missedActivity.missed(AwayItem.Kind.EXPIRED);
        }
        scheduler.discardPendingSnapshot();
      }
      case TurnEvent.Moved(String storedId) ->
          cache.save(cache.record().withIds(new ChatIds(storedId, cache.record().ids().live())));
      case TurnEvent.Titled(String title) -> cache.retitle(title);
    }
    streaming().ifPresent(_ -> scheduler.expectEvents());
  }

  private void started() {
    Turn turn = transcript.follow(cache.record().ids().live());
    requests.forgetClosed();
    if (turn.isBlank()) {
      scheduler.discardPendingSnapshot();
    } else {
      // This is a later turn or a rerun, and only a snapshot can show which.
      turn.suspendText();
      scheduler.invalidate();
    }
  }

  /** Returns the turn that events belong to. After its end, they are left to the next snapshot. */
  private Optional<Turn> streaming() {
    return transcript.turn().filter(turn -> !turn.hasEnded());
  }

  private void onAttachResult(RemoteChat.AttachResult result) {
    // The evaluation is queued first, so the view is current for any task that a listener posts.
    listener.changed();
    switch (result) {
      case RemoteChat.Attached(ChatSnapshot snapshot) -> {
        problem = "";
        cache.save(cache.record().withIds(snapshot.ids()));
        if (scheduler.fetched()) {
          apply(snapshot);
        }
      }
      case RemoteChat.Gone _ -> chatGone();
      case RemoteChat.Postponed(String reason) -> {
        problem = reason;
        scheduler.failed();
      }
      case RemoteChat.Impossible(String reason) -> {
        markUnavailable(reason);
        outbox.feed(new DeliveryInput.RefuseWaiting(reason));
        scheduler.failed();
      }
    }
  }

  private void apply(ChatSnapshot snapshot) {
    List<Entry> before = transcript.history();
    outbox.feed(new DeliveryInput.SnapshotArrived(snapshot));
    Optional<OutboxMessage> accepted = outbox.state().head(OutboxMessage.State.ACCEPTED);
    if (outbox.state().awaitsReceipt(snapshot) && transcript.turn().isPresent()) {
      // If the turn were ended here, it would be reported twice: as another client's, and then as
      // that of the repeated message.
      return;
    }
    if (accepted.isPresent() || !snapshot.history().isEmpty()) {
      cache.save(cache.record().establishedBy(accepted.map(OutboxMessage::text).orElse("")));
    }
    // Unless the message is queued, its turn may have begun and even ended with no event seen.
    accepted.filter(it -> !it.isQueuedIn(snapshot)).ifPresent(transcript::join);
    Optional<TurnResult> result = transcript.reconcile(snapshot);
    gatewayBusy = snapshot.running();
    if (requests.reconcile(lostTurn.reconcile(snapshot)) > 0) {
      missedActivity.missed(AwayItem.Kind.EXPIRED);
    }
    cache.saveHistory(before, transcript.history());
    cache.saveUsage(snapshot.usage());
    result.ifPresent(
        it -> {
          finished(it);
          outbox.feed(new DeliveryInput.TurnEnded(it, snapshot));
          scheduler.expectNothing();
        });
    missedActivity.caughtUp();
    boolean awaitsTurn =
        outbox.state().head(OutboxMessage.State.ACCEPTED).isPresent() && !isRunning();
    if (outbox.state().inDoubt().isPresent() || !transcript.isSettled() || awaitsTurn) {
      scheduler.pollLater();
    }
    if (isRunning()) {
      scheduler.ensureWatching();
    } else {
      scheduler.expectNothing();
    }
  }

  private void finished(TurnResult result) {
    listener.onTurnEnded(result);
    missedActivity.turnEnded(result);
  }

  private void markUnavailable(String reason) {
    problem = reason;
    unavailable = true;
    context.listener().onUnavailable(cache.record().id());
  }

  private void chatGone() {
    scheduler.failed();
    scheduler.expectNothing();
    transcript.abandon().ifPresent(this::finished);
    outbox.feed(new DeliveryInput.ChatGone(cache.record().established()));
    requests.reconcile(List.of());
    gatewayBusy = false;
    if (cache.record().established()) {
      markUnavailable("The gateway no longer has this chat. This is the copy on this computer.");
    } else {
      cache.save(cache.record().withIds(ChatIds.NONE));
    }
  }
}
