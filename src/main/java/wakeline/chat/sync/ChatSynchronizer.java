package wakeline.chat.sync;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.replica.ChatCache;
import wakeline.chat.replica.HistoryLoader;
import wakeline.chat.replica.Replica;
import wakeline.chat.replica.TransferQueue;
import wakeline.chat.replica.TransferQueue.Priority;
import wakeline.chat.view.Wait;
import wakeline.link.CallResult;

/** Keeps the local picture of one chat equal to the gateway's, from events, snapshots and rows. */
public final class ChatSynchronizer {

  /** The chat that is being synchronized. */
  public interface Listener {
    void changed();

    /** Returns whether the chat is on screen. */
    boolean isOpen();

    void onTurnEnded(TurnResult result);

    void onRequest(Request request);

    /** Receives each event after the transcript has. */
    void onEvent(TurnEvent event);
  }

  private final ChatContext context;
  private final ChatCache cache;
  private final Outbox outbox;
  private final Listener listener;
  private final TextBatcher events;
  private final RemoteChat remote;
  private final Transcript transcript;
  private final Replica replica;
  private final HistoryLoader loader;
  private final TailFetcher tail;
  private final AttachProgress attaching;
  private final LostTurnTracker lostTurn;
  private final RequestTracker requests;
  private final SnapshotScheduler scheduler;

  /** Holds the running turn's reply while the rows of a snapshot are fetched, and is else null. */
  private @Nullable StringBuilder pendingReply;

  private boolean gatewayBusy;
  private boolean unavailable;
  private String problem = "";

  /**
   * Unlike a problem, this outlasts snapshots. It is shown until the user next acts on the chat.
   */
  private String notice = "";

  public ChatSynchronizer(
      ChatContext context,
      ChatCache cache,
      Outbox outbox,
      TransferQueue transfers,
      Listener listener) {
    this.context = context;
    this.cache = cache;
    this.outbox = outbox;
    this.listener = listener;
    events = new TextBatcher(context.loop(), this::onEvent);
    remote = context.gateway().chat(events);
    transcript = new Transcript(cache, context.loop());
    replica = new Replica(cache, remote, transfers, listener::changed);
    loader = new HistoryLoader(cache, replica, () -> transcript.turn().isPresent());
    tail = new TailFetcher(replica, transcript, outbox);
    attaching = new AttachProgress(context.loop(), context.gateway(), listener::changed);
    lostTurn = new LostTurnTracker(remote, outbox);
    requests =
        new RequestTracker(
            context,
            remote::answer,
            listener::changed,
            listener::onRequest,
            it -> context.listener().onAnswerFailed(cache.record().id(), it));
    scheduler = new SnapshotScheduler(context.loop(), remote, listener::changed);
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
    return Stream.of(problem, notice, loader.problem())
        .filter(it -> !it.isEmpty())
        .findFirst()
        .orElse("");
  }

  public HistoryLoader loader() {
    return loader;
  }

  /** Returns the progress of the attach or of the transfer that is under way. */
  public Optional<Wait> progress() {
    return attaching.progress().or(replica::progress);
  }

  /** Ends the chat's transfers. Whoever waits for one receives this reason. */
  public void cancelTransfers(String reason) {
    scheduler.discardPendingSnapshot();
    replica.cancel(reason);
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

  /** Takes the reason why the saved history could not be read, if it could not. */
  public void onDiskRead(Optional<String> error) {
    error.ifPresent(reason -> problem = reason);
    listener.changed();
  }

  public void refresh() {
    notice = "";
    unavailable = false;
    // Another Hermes process can add rows that no snapshot of this one reflects.
    replica.forgetVersion();
    scheduler.invalidate();
    listener.changed();
  }

  /** Makes the next {@link #catchUp} fetch a snapshot. */
  public void invalidate() {
    scheduler.invalidate();
  }

  public void linkChanged() {

    cancelTransfers("The connection to the gateway was lost.");
    loader.linkChanged();
    if (unavailable && listener.isOpen()) {
      // No snapshot will bring this chat's new rows.
      loader.fetchAhead(() -> {});
    }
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
      tail.snapshotRequested();
      attaching.begin();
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
    // A turn that ended before this answer came may have been another client's.
    boolean hasEndedTurn = transcript.turn().filter(Turn::hasEnded).isPresent();
    if (result instanceof RemoteChat.Accepted(boolean queued) && !queued && !hasEndedTurn) {
      transcript.follow(message);
      scheduler.expectEvents();
    } else {
      scheduler.invalidate();
    }
  }

  /**
   * The gateway has dropped the stored prompt of this id with all that follows it, and runs this
   * text in its place.
   */
  public void replaced(long promptId, String text) {
    List<HistoryRow> rows = replica.fetched();
    int prompt = History.lastIndex(rows, row -> row.id() == promptId);
    if (prompt >= 0) {
      List<HistoryRow> kept = List.copyOf(rows.subList(0, History.startOfMessage(rows, prompt)));
      replica.commit(kept, kept.size());
      transcript.followReplacement(text, cache.record().ids().live());
    }
    refresh();
  }

  /** Turns have been removed from the end of the history. */
  public void rewound() {
    transcript.forgetLastResult();
  }

  private void onEvent(TurnEvent event) {
    listener.changed();

    switch (event) {
      case TurnEvent.Started _ -> started();
      case TurnEvent.Text(String text) -> {
        streaming().ifPresent(turn -> turn.append(text));
        if (pendingReply != null) {
          pendingReply.append(text);
        }
      }
      case TurnEvent.Thought(String text) ->
          streaming().ifPresent(turn -> turn.think(text, context.loop().elapsed()));
      case TurnEvent.Used(Usage usage) -> cache.saveUsage(usage);
      case TurnEvent.ToolUsed(Entry.Tool tool) ->
          streaming().ifPresent(turn -> turn.toolUsed(tool));
      case TurnEvent.Ended ended -> {
        // If no turn is followed, a snapshot has already reported this end.
        streaming().ifPresent(turn -> ended(turn, ended));
        cache.saveUsage(ended.usage());
        scheduler.invalidate();
      }
      case TurnEvent.Status(String text) -> streaming().ifPresent(turn -> turn.note(text));
      case TurnEvent.Stopping(String reason) ->
          streaming().ifPresent(turn -> turn.stopBecause(reason));
      case TurnEvent.LostCallChanged _, TurnEvent.TaskChanged _, TurnEvent.SettingsChanged _ -> {}
      case TurnEvent.Gap _ -> {
        streaming().ifPresent(Turn::markGap);
        if (pendingReply != null) {
          scheduler.discardPendingSnapshot();
        }
      }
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
        requests.withdraw(id, expired);
        scheduler.discardPendingSnapshot();
      }
      case TurnEvent.Moved(String storedId) ->
          cache.save(cache.record().withIds(new ChatIds(storedId, cache.record().ids().live())));
      case TurnEvent.Titled(String title) -> cache.retitle(title);
    }
    streaming().ifPresent(_ -> scheduler.expectEvents());
    listener.onEvent(event);
  }

  private void started() {
    Turn turn = transcript.follow(cache.record().ids().live());
    requests.forgetClosed();
    if (loader.isAheadOfEvents()) {
      // This may be the replay of a turn that is in the history already.
      turn.markGap();
    }
    if (turn.isBlank()) {
      scheduler.discardPendingSnapshot();
    } else {
      // This is a later turn or a rerun, and only a snapshot can show which.
      turn.onLaterStart();
      scheduler.invalidate();
    }
  }

  /** A reply that was seen whole is reported at once. Its message waits for the stored rows. */
  private void ended(Turn turn, TurnEvent.Ended ended) {
    turn.end(ended);
    turn.resultFromEvents().filter(_ -> turn.markReported()).ifPresent(listener::onTurnEnded);
  }

  /** Returns the turn that events belong to. After its end, they are left to the next snapshot. */
  private Optional<Turn> streaming() {
    return transcript.turn().filter(turn -> !turn.hasEnded());
  }

  private void onAttachResult(RemoteChat.AttachResult result) {
    // The evaluation is queued first, so the view is current for any task that a listener posts.
    listener.changed();
    events.flush();
    attaching.end();
    switch (result) {
      case RemoteChat.Attached(ChatSnapshot snapshot) -> {
        boolean created = !cache.record().ids().exists();
        cache.save(cache.record().withIds(snapshot.ids()));
        if (scheduler.isStale()) {
          scheduler.fetched();
        } else if (created) {
          onTail(snapshot, new TailFetcher.Consistent(List.of(), 0), "");
        } else {
          fetchTail(snapshot);
        }
      }
      case RemoteChat.Gone _ -> chatGone();
      case RemoteChat.Postponed(String reason) -> {
        problem = reason;
        scheduler.failed();
      }
      case RemoteChat.Impossible(String reason) -> {
        markUnavailable(reason);
        // A chat that is too long for the gateway to resume can still be read.
        loader.fetchAhead(() -> {});
        outbox.feed(new DeliveryInput.RefuseWaiting(reason));
        scheduler.failed();
      }
    }
  }

  private void fetchTail(ChatSnapshot snapshot) {
    ChatSnapshot.Inflight inflight = snapshot.inflight();
    var reply = new StringBuilder();
    pendingReply = reply;
    if (inflight != null) {
      reply.append(inflight.reply());
      // The turn may end while the rows are on their way, and only its event says how.
      outbox
          .state()
          .head(OutboxMessage.State.ACCEPTED)
          .filter(
              it ->
                  transcript.turn().isEmpty()
                      && HistoryPosition.containsPrompt(inflight.prompt(), it.text()))
          .ifPresent(transcript::join);
      streaming().ifPresent(turn -> turn.resumeText(snapshot.ids().live(), inflight));
    } else if (!snapshot.running()) {
      transcript.turn().ifPresent(turn -> turn.seenIdleOn(snapshot.ids().live()));
    }
    tail.fetch(
        snapshot,
        listener.isOpen() ? Priority.OPEN_CHAT : Priority.WORK,
        result -> onTail(snapshot, result, reply.toString()));
  }

  private void onTail(ChatSnapshot snapshot, TailFetcher.Result result, String reply) {
    listener.changed();
    pendingReply = null;
    if (!scheduler.fetched()) {
      return;
    }
    switch (result) {
      case TailFetcher.Consistent rows -> {
        problem = "";
        apply(snapshot, rows, reply);
      }
      case TailFetcher.Overtaken _ -> scheduler.failed();
      case TailFetcher.Failed(String reason) -> {
        problem = reason;
        scheduler.failed();
      }
    }
  }

  private void apply(ChatSnapshot snapshot, TailFetcher.Consistent tailRows, String reply) {
    List<HistoryRow> rows = tailRows.rows();
    loader.snapshotApplied(transcript.turn().isEmpty() && !rows.equals(cache.history().rows()));
    var chat = new GatewayChat(snapshot, rows.subList(0, tailRows.finished()));
    outbox.feed(new DeliveryInput.SnapshotArrived(chat));
    Optional<OutboxMessage> accepted = outbox.state().head(OutboxMessage.State.ACCEPTED);
    if (outbox.state().awaitsReceipt(chat) && transcript.turn().isPresent()) {
      // If the turn were ended here, it would be reported twice: as another client's, and then as
      // that of the repeated message.
      return;
    }
    if (accepted.isPresent() || !chat.history().isEmpty()) {
      cache.save(cache.record().establishedBy(accepted.map(OutboxMessage::text).orElse("")));
    }
    // Unless the message is queued, its turn may have begun and even ended with no event seen.
    accepted.filter(it -> !it.isQueuedIn(chat)).ifPresent(it -> transcript.join(it, chat));
    Optional<Turn> over = transcript.endIfOver(chat);
    Optional<TurnResult> result = over.flatMap(_ -> transcript.lastResult());
    // While the gateway is between two states, the followed turn's rows would show twice.
    if (transcript.isSettled() || transcript.turn().isEmpty()) {
      replica.commit(
          over.map(turn -> turn.enrich(rows, chat.history())).orElse(rows), tailRows.finished());
    }
    if (snapshot.inflight() != null) {
      transcript.catchUp(snapshot.ids().live(), snapshot.inflight().prompt(), reply);
    }
    gatewayBusy = snapshot.running();
    requests.reconcile(lostTurn.reconcile(snapshot));
    cache.saveUsage(snapshot.usage());
    result.ifPresent(
        it -> {
          if (over.orElseThrow().markReported()) {
            listener.onTurnEnded(it);
          }
          outbox.feed(new DeliveryInput.TurnEnded(it, chat));
          scheduler.expectNothing();
        });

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

  private void markUnavailable(String reason) {
    problem = reason;
    unavailable = true;
    context.listener().onUnavailable(cache.record().id());
  }

  private void chatGone() {
    scheduler.failed();
    scheduler.expectNothing();
    transcript.abandon().ifPresent(listener::onTurnEnded);
    outbox.feed(new DeliveryInput.ChatGone(cache.record().established()));
    requests.reconcile(List.of());
    gatewayBusy = false;
    if (cache.record().established()) {
      markUnavailable(
          cache.entries().isEmpty()
              ? "The gateway does not have this chat."
              : "The gateway no longer has this chat. This is the copy on this computer.");
    } else {
      cache.save(cache.record().withIds(ChatIds.NONE));
    }
  }
}
