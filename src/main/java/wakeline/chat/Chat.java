package wakeline.chat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.TurnResult;
import wakeline.chat.outbox.ChatStatus;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.LostCallTracker;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.outbox.SendPause;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.replica.ChatCache;
import wakeline.chat.sync.ChatSynchronizer;
import wakeline.chat.sync.Turn;
import wakeline.store.StoreResult;

/**
 * One chat, assembled from its parts. A part that changes calls {@link #changed}, and {@link
 * #evaluate} then decides what the chat does next.
 */
final class Chat implements Outbox.Owner, ChatSynchronizer.Listener {
  private static final String STEERING_UNREAD =
      "You steered with this, but the turn ended and Hermes may not have read it.";

  private final ChatContext context;
  private final ChatList list;
  private final ChatCache cache;
  private final MessageDraft draft;
  private final DraftAttachments attachments;
  private final Outbox outbox;
  private final ChatSynchronizer sync;
  private final LostCallTracker lostCalls;
  private final PendingCommands pendingCommands;
  private final SteeringTracker steering;
  private final SettingChoices choices;
  private final TaskTracker tasks;
  private final Rewinder rewinder;

  /** These wait until the outbox is free, because one of them may be on the gateway already. */
  private final List<OutboxMessage> adopted = new ArrayList<>();

  private SendPause pause = SendPause.NONE;
  private Instant turnEndedAt = Instant.EPOCH;
  private int unsavedMessages;
  private boolean closed;
  private boolean evaluationQueued;

  Chat(ChatContext context, ChatList list, ChatStore.SavedChat saved) {
    this.context = context;
    this.list = list;
    ChatExtras extras = saved.extras();
    cache = new ChatCache(context.store(), saved.chat());
    draft = new MessageDraft(context.loop(), saved.draft(), this::saveDraft, this::changed);
    attachments = new DraftAttachments(context.store(), this::record, extras.attachments());
    outbox = new Outbox(context, this, saved.outbox(), extras.staged());
    sync = new ChatSynchronizer(context, cache, outbox, list.transfers(), this);
    lostCalls =
        new LostCallTracker(
            remote(), extras.lostCall(), call -> context.store().saveLostCall(id(), call));
    pendingCommands = new PendingCommands(context, remote(), this::changed);
    steering =
        new SteeringTracker(
            context.loop(), sync.transcript(), () -> cache.history().rows(), this::steeringUnread);
    choices = new SettingChoices(this::record, pendingCommands, outbox);
    tasks = new TaskTracker(context.loop(), cache, sync, this::changed);
    rewinder = new Rewinder(context, this, lostCalls);
  }

  String id() {
    return record().id();
  }

  @Override
  public ChatRecord record() {
    return cache.record();
  }

  @Override
  public RemoteChat remote() {
    return sync.remote();
  }

  ChatCache cache() {
    return cache;
  }

  MessageDraft draft() {
    return draft;
  }

  DraftAttachments attachments() {
    return attachments;
  }

  Outbox outbox() {
    return outbox;
  }

  ChatSynchronizer sync() {
    return sync;
  }

  PendingCommands pendingCommands() {
    return pendingCommands;
  }

  SteeringTracker steering() {
    return steering;
  }

  SettingChoices choices() {
    return choices;
  }

  TaskTracker tasks() {
    return tasks;
  }

  Rewinder rewinder() {
    return rewinder;
  }

  // Deciding what to do next.

  /**
   * Queues one evaluation, however often it is called before that runs. An evaluation is a loop
   * task of its own, so it never sees a change that is half made and never re-enters itself.
   */
  @Override
  public void changed() {
    context.loop().assertOnLoop();
    if (!evaluationQueued) {
      evaluationQueued = true;
      context.loop().execute(this::evaluate);
    }
  }

  /**
   * The chat is attached only while it is open or has work, because on old Hermes attaching takes
   * it away from any other client.
   */
  private void evaluate() {
    evaluationQueued = false;
    restoreAdopted();
    steering.check();
    lostCalls.saveIfChanged();
    boolean hasWork = hasWork();
    if (hasWork || isOpen() || sync.loader().needsDiskRead()) {
      cache.readOnce(this::changed, sync::onDiskRead);
    }
    if (cache.isRead()) {
      sync.loader().diskRead();
    }
    if (hasWork || isOpen()) {
      if (closed || !list.isLinked() || sync.isUnavailable()) {
        pendingCommands.abandon(list.isLinked() ? sync.problem() : "");
        if (list.isLinked()) {
          rewinder.abandon(sync.problem());
        }
      } else if (cache.isRead()
          && (hasWork
              || (record().ids().exists()
                  && !list.isAttachDeferred()
                  && !sync.loader().preview()))) {
        advance();
      }
    }
    list.publish(this);
  }

  @Override
  public boolean isOpen() {
    return list.isOpen(this) && list.isOnScreen();
  }

  /** The user has opened another chat. Rows that a message or a turn needs are still fetched. */
  void left() {
    if (!hasWork() && !sync.loader().isReadingAll()) {
      sync.cancelTransfers("");
    }
  }

  boolean hasWork() {
    return outbox.state().hasWork()
        || sync.hasWork()
        || pendingCommands.hasWaiting()
        || rewinder.isActive()
        || steering.awaitsNextTurn()
        || lostCalls.isPending();
  }

  /** Returns whether a message or a change waits for nothing but the gateway's next answers. */
  boolean isSending() {
    return !sync.isRunning()
        && (rewinder.isActive()
            || outbox
                .state()
                .head()
                .filter(it -> it.state().isUnsent() && !it.state().needsUser())
                .isPresent());
  }

  private void advance() {
    if (!outbox.state().isSubmitting()) {
      if (lostCalls.hasUnblocked()) {
        lostCalls.blockAll();
        sync.invalidate();
      }
      sync.catchUp(outbox.state().isReadyToSend(status()) || pendingCommands.hasWaiting());
    }
    if (sync.isCurrent()) {
      choices.restore(remote().settings());
      pendingCommands.start();
      rewinder.review();
      if (isOpen()) {
        tasks.review();
      }
      if (isOpen() && list.prefetcher().isAllowed() && list.isIdleAndFast()) {
        sync.loader().fillAhead();
      }
    }
    outbox.feed(new DeliveryInput.Advance());
  }

  @Override
  public ChatStatus status() {
    boolean current = list.isLinked() && sync.isCurrent();
    boolean busy =
        closed
            || sync.isRunning()
            || sync.lostTurn().blocksChat()
            || pendingCommands.blocksMessages()
            || rewinder.isActive()
            || steering.awaitsNextTurn()
            || lostCalls.hasUnblocked();
    return new ChatStatus(
        current,
        current && !busy,
        pause,
        remote().keepsReceipts(),
        remote().uploads().stagesImages(),
        record().ids().live(),
        remote().settings().folder(),
        cache.history().rows());
  }

  void linkChanged() {
    outbox.feed(new DeliveryInput.LinkChanged());
    sync.linkChanged();
    tasks.linkChanged();
    rewinder.linkChanged();
    if (!list.isLinked()) {
      // The next socket may be up before the evaluation, and these calls must not reach it.
      pendingCommands.abandon("");
    }
  }

  /** Holds the waiting messages, for a reason that the user is shown. An empty one lets them go. */
  void pauseSending(String reason) {
    setPause(pause.withReason(reason));
  }

  void sendAnyway() {
    setPause(pause.exempting(outbox.state().messages()));
  }

  private void setPause(SendPause next) {
    if (!next.equals(pause)) {
      pause = next;
      changed();
    }
  }

  // Adding messages.

  /** Takes the messages that a process has left in this chat, and what it knew of the chat. */
  void adopt(ChatStore.SavedChat saved) {
    if (!record().established()) {
      cache.setUnsaved(saved.chat());
    }
    adopted.addAll(saved.outbox());
    changed();
  }

  private void restoreAdopted() {
    if (!adopted.isEmpty() && unsavedMessages == 0 && outbox.tryAdopt(adopted)) {
      adopted.forEach(message -> context.listener().onMessageChanged(id(), message));
      adopted.clear();
      sync.refresh();
    }
  }

  OutboxMessage newMessage(String text) {
    return OutboxMessage.waiting(UUID.randomUUID().toString(), text, context.loop().wall());
  }

  /** Saves a message to the outbox, and then takes {@code typed} from the front of the draft. */
  void send(OutboxMessage message, String typed, Consumer<StoreResult<OutboxMessage>> done) {
    StoreResult<String> check =
        closed
            ? new StoreResult.Failed<>("This chat is being deleted.")
            : OutboxMessage.validate(message.text());
    if (check instanceof StoreResult.Failed(String reason)) {
      done.accept(new StoreResult.Failed<>(reason));
      return;
    }
    cache.setUnsaved(record().withActiveAt(context.loop().wall()));
    if (sync.isUnavailable()) {
      sync.refresh();
    }
    // A draft that was saved after the message would bring the sent text back.
    draft.flush();
    unsavedMessages++;
    outbox.feed(
        new DeliveryInput.Add(
            message,
            result -> {
              unsavedMessages--;
              if (result instanceof StoreResult.Ok) {
                draft.sent(typed);
                attachments.removeSent(message.attachments());
              }
              reply(done, result);
            }));
  }

  /** Publishes the chat first, so that the caller finds the result of its request in the view. */
  <T> void reply(Consumer<T> done, T result) {
    list.publish(this);
    done.accept(result);
  }

  /** Returns how many messages are on their way into the outbox. */
  int unsavedMessages() {
    return unsavedMessages + adopted.size();
  }

  private void steeringUnread(String text) {
    saveUntilDone(newMessage(text).withState(OutboxMessage.State.REFUSED, STEERING_UNREAD));
  }

  /** The text of this message exists nowhere else, so a failed save is tried again. */
  private void saveUntilDone(OutboxMessage message) {
    if (closed) {
      context.retries().forget(message);
    } else {
      send(
          message,
          "",
          result -> context.retries().report(message, result, () -> saveUntilDone(message)));
    }
  }

  private void saveDraft(String text, Consumer<StoreResult<String>> done) {
    if (closed) {
      context.retries().forget(draft);
    } else {
      context.store().saveDraft(record(), text, done.andThen(this::retryDraftIfFailed));
    }
  }

  private void retryDraftIfFailed(StoreResult<String> result) {
    context.retries().report(draft, result, draft::flush);
  }

  boolean isClosed() {
    return closed;
  }

  /** A closed chat neither talks to the gateway nor saves its draft. */
  void setClosed(boolean closed) {
    draft.flush();
    this.closed = closed;
    if (closed) {
      // A page that arrived later would save the chat again.
      sync.cancelTransfers("This chat is being deleted.");
    }
  }

  // Reports from the outbox and the synchronizer.

  @Override
  public void onSubmitted(OutboxMessage message, RemoteChat.SubmitResult result) {
    if (result instanceof RemoteChat.Accepted) {
      cache.setUnsaved(record().establishedBy(message.text()));
    }
    sync.submitted(message, result);
  }

  @Override
  public void blockPrompt(String liveId) {
    lostCalls.add(LostCall.prompt(liveId));
  }

  @Override
  public void discardLostTurn(String submissionId) {
    sync.lostTurn().discard(submissionId);
  }

  @Override
  public void onTurnEnded(TurnResult result) {
    turnEndedAt = context.loop().wall();
    steering.turnEnded(result);
    context.listener().onTurnEnded(id(), result);
    if (list.contains(this)) {
      list.unreadTracker().turnEnded(id(), title(), result);
    }
  }

  @Override
  public void onRequest(Request request) {
    context.listener().onRequest(id(), request);
  }

  @Override
  public void onEvent(TurnEvent event) {
    tasks.onEvent(event);
  }

  boolean hasEndedTurnSince(Instant time) {
    return !turnEndedAt.isBefore(time);
  }

  // What is shown.

  /**
   * The first message only stands in for the title, because it can still be edited or withdrawn.
   */
  String title() {
    return record().titleOr(outbox.state().head().map(OutboxMessage::text).orElse(""));
  }

  /** Returns the turn that runs, unless its end event has arrived. */
  Optional<Turn> liveTurn() {
    return sync.transcript().turn().filter(turn -> !turn.hasEnded());
  }

  /** Returns whether the chat holds nothing that is worth a row in the list. */
  boolean isBlank() {
    return !record().established() && !hasUnsent();
  }

  boolean hasUnsent() {
    return !draft.text().isEmpty()
        || !attachments.isEmpty()
        || !outbox.state().messages().isEmpty();
  }

  /** Returns the outbox as the user sees it. */
  List<OutboxMessage> shownMessages() {
    return outbox.state().messages().stream().map(rewinder::asShown).toList();
  }

  SendPause pause() {
    return pause;
  }
}
