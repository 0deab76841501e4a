package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.AttachmentUploader;
import wakeline.chat.outbox.LostCallTracker;
import wakeline.chat.outbox.MessageSender;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatExtrasStore;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.sync.ChatCache;
import wakeline.chat.sync.ChatSynchronizer;
import wakeline.chat.sync.Transcript;
import wakeline.chat.sync.Turn;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatListState.AwayItem;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.store.StoreResult;

/**
 * One chat, assembled from its parts. After any change, {@link #changed} works out what to do next.
 * It is attached only while it is on screen or has work in hand, because on old Hermes attaching
 * takes the chat away from any other client.
 */
final class Chat implements MessageSender.Route {

  /** The list that the chat belongs to. */
  interface Owner {
    boolean isLinked();

    boolean isOpen(Chat chat);

    /** Whether new work may start with this message. */
    boolean lets(OutboxMessage message);

    void changed(Chat chat);

    void missed(AwayItem item);
  }

  private static final String STEERING_UNREAD =
      "You steered with this, but the turn ended and Hermes may not have read it.";

  private final ChatContext context;
  private final Owner owner;
  private final ChatCache cache;
  private final MessageDraft draft;
  private final Outbox outbox;
  private final ChatSynchronizer sync;
  private final MessageSender courier;
  private final DraftAttachments attachments;
  private final AttachmentUploader porter;
  private final LostCallTracker lostCalls;
  private final PendingActions actions;
  private final SteeringTracker steering;
  private final ModelChoice modelChoice;
  private int committing;
  private boolean closed;

  Chat(
      ChatContext context,
      Owner owner,
      ChatStore.SavedChat saved,
      ChatExtrasStore.ChatExtras extras) {
    this.context = context;
    this.owner = owner;
    cache = new ChatCache(context.store(), saved.chat());
    draft = new MessageDraft(context.loop(), saved.draft(), this::saveDraft, this::changed);
    attachments =
        new DraftAttachments(context.store(), this::record, extras.attachments(), this::changed);
    outbox = new Outbox(context, this::record, saved.outbox(), this::changed);
    sync =
        new ChatSynchronizer(
            context,
            cache,
            outbox,
            kind -> owner.missed(new AwayItem(record().id(), title(), kind)),
            this::changed);
    courier = new MessageSender(context, sync.remote(), outbox, this);
    porter =
        new AttachmentUploader(
            context, this::record, sync.remote(), outbox, extras.staged(), this::changed);
    lostCalls =
        new LostCallTracker(
            sync.remote(),
            outbox,
            extras.lostCall(),
            call -> context.store().extras().saveLostCall(record().id(), call));
    actions = new PendingActions(context, sync.remote(), this::changed);
    steering = new SteeringTracker(sync.transcript(), this::steeringUnread);
    modelChoice = new ModelChoice(this::record, actions, outbox);
  }

  ChatRecord record() {
    return cache.record();
  }

  MessageDraft draft() {
    return draft;
  }

  Outbox outbox() {
    return outbox;
  }

  ChatSynchronizer sync() {
    return sync;
  }

  DraftAttachments attachments() {
    return attachments;
  }

  PendingActions actions() {
    return actions;
  }

  SteeringTracker steering() {
    return steering;
  }

  ModelChoice modelChoice() {
    return modelChoice;
  }

  /** The turn that runs and has not been heard to end. */
  Optional<Turn> liveTurn() {
    return sync.transcript().turn().filter(turn -> !turn.hasEnded());
  }

  void retitle(String title) {
    cache.retitle(title);
  }

  OutboxMessage message(String text) {
    return OutboxMessage.waiting(UUID.randomUUID().toString(), text, context.loop().wall());
  }

  /** Commits a message that did not come from the box. */
  void enqueue(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    send(message, "", done);
  }

  /** Commits a message that takes {@code typed} out of the draft. */
  void send(OutboxMessage message, String typed, Consumer<StoreResult<OutboxMessage>> done) {
    Optional<String> error =
        closed ? Optional.of("This chat is being deleted.") : Outbox.validate(message.text());
    if (error.isPresent()) {
      done.accept(new StoreResult.Failed<>(error.get()));
      return;
    }
    cache.setUnsaved(record().withActiveAt(context.loop().wall()));
    if (sync.isUnavailable()) {
      sync.refresh();
    }
    // Saved first, or a save that is still due would bring the sent text back as a draft.
    draft.flush();
    committing++;
    outbox.add(
        message,
        result -> {
          committing--;
          if (result instanceof StoreResult.Done) {
            draft.sent(typed);
            attachments.removeSent(message.attachments());
          }
          changed();
          done.accept(result);
        });
  }

  /** How many messages are on their way to the disk. */
  int committing() {
    return committing;
  }

  boolean isClosed() {
    return closed;
  }

  /** A closed chat neither talks to the gateway nor saves its draft. */
  void setClosed(boolean now) {
    draft.flush();
    closed = now;
  }

  private void saveDraft(String text, Consumer<StoreResult<String>> done) {
    if (closed) {
      context.retries().forget(draft);
    } else {
      context
          .store()
          .saveDraft(
              record(),
              text,
              result -> {
                done.accept(result);
                context.retries().report(draft, result, draft::flush);
              });
    }
  }

  private void steeringUnread(String text) {
    keep(message(text).withState(OutboxMessage.State.REFUSED, STEERING_UNREAD));
  }

  /** Commits a message whose text is nowhere else. */
  private void keep(OutboxMessage message) {
    if (closed) {
      context.retries().forget(message);
    } else {
      enqueue(message, result -> context.retries().report(message, result, () -> keep(message)));
    }
  }

  void linkChanged() {
    porter.linkLost();
    sync.linkChanged();
  }

  /** A first message can still be edited or withdrawn, so it lends its words and no more. */
  String title() {
    return record().titleOr(outbox.head().map(OutboxMessage::text).orElse(""));
  }

  @Override
  public void changed() {
    porter.review();
    steering.check();
    lostCalls.saveIfChanged();
    boolean hasWork =
        outbox.hasWork()
            || sync.isRunning()
            || actions.hasWaiting()
            || porter.hasLeftovers()
            || porter.hasUnusedCopies()
            || lostCalls.isPending();
    if (hasWork || owner.isOpen(this)) {
      cache.readOnce(this::changed, sync::restore);
      if (closed || !owner.isLinked() || sync.isUnavailable()) {
        actions.abandon(owner.isLinked() ? sync.problem() : "");
      } else if (cache.isRead() && (hasWork || record().ids().exists())) {
        advance();
      }
    }
    owner.changed(this);
  }

  private void advance() {
    // A snapshot taken around a write could show the prompt either way.
    if (!courier.isCarrying()) {
      if (lostCalls.blockNew()) {
        sync.invalidate();
      }
      sync.catchUp(courier.wouldStart() || actions.hasWaiting());
    }
    if (sync.isCurrent()) {
      modelChoice.restore();
      actions.start();
    }
    if (isClear()) {
      porter.advance(
          outbox.head().filter(it -> it.state() == OutboxMessage.State.WAITING && owner.lets(it)));
    }
    courier.advance();
  }

  @Override
  public boolean isClear() {
    return isCurrent()
        && !sync.isRunning()
        && !sync.isBlockedByLostTurn()
        && !actions.blocksMessages()
        && !closed;
  }

  @Override
  public boolean lets(OutboxMessage message) {
    return owner.lets(message) && porter.clears(message);
  }

  @Override
  public boolean isCurrent() {
    return owner.isLinked() && sync.isCurrent();
  }

  @Override
  public OutboxMessage stamp(OutboxMessage message, String submissionId) {
    return message.sending(
        HistoryPosition.of(sync.transcript().history()), record().ids().live(), submissionId);
  }

  @Override
  public void submitted(OutboxMessage message, RemoteChat.SubmitResult submission) {
    if (submission instanceof RemoteChat.Accepted) {
      cache.setUnsaved(record().establishedBy(message.text()));
    }
    porter.submitted(message, submission);
    sync.submitted(message, submission);
  }

  /** Whether there is nothing in it worth a place in the list. */
  boolean isBlank() {
    return !record().established()
        && draft.text().isEmpty()
        && attachments.isEmpty()
        && outbox.messages().isEmpty();
  }

  /** Whether it can serve as the new chat: it is blank, with no message on its way to the disk. */
  boolean isUntouched() {
    return isBlank() && committing == 0;
  }

  ChatListState.Row row(boolean unread) {
    List<OutboxMessage> messages = outbox.messages();
    boolean needsUser =
        sync.requests().hasWaiting() || messages.stream().anyMatch(it -> it.state().needsUser());
    return new ChatListState.Row(
        record().id(),
        title(),
        record().activeAt(),
        needsUser
            ? ChatListState.Activity.NEEDS_USER
            : sync.isRunning() ? ChatListState.Activity.RUNNING : ChatListState.Activity.IDLE,
        (int) messages.stream().filter(it -> it.state().isUnsent()).count(),
        sync.requests().hasWaiting(),
        unread);
  }

  ComposerState composerState() {
    return new ComposerState(
        record().id(),
        record().established(),
        sync.remote().model(),
        attachments.files(),
        porter.note(),
        steering.pending(),
        draft.problem());
  }

  ChatView view() {
    Transcript transcript = sync.transcript();
    HistorySlice page = cache.shown(transcript.history());
    return new ChatView(
        record().id(),
        title(),
        draft.text(),
        page.entries(),
        transcript
            .turn()
            .map(turn -> new ChatView.Running(turn.prompt(), turn.entries(), turn.hasGap()))
            .orElse(null),
        transcript.lastResult().orElse(null),
        outbox.messages(),
        sync.requests().cards(),
        !cache.isRead()
            || (record().established()
                && transcript.history().isEmpty()
                && !sync.isCurrent()
                && !sync.isUnavailable()),
        sync.problem(),
        page.first(),
        page.usage());
  }
}
