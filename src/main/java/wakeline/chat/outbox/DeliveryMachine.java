package wakeline.chat.outbox;

import static wakeline.chat.model.HistoryPosition.containsPrompt;
import static wakeline.chat.model.OutboxMessage.State.ACCEPTED;
import static wakeline.chat.model.OutboxMessage.State.CUT_OFF;
import static wakeline.chat.model.OutboxMessage.State.HELD;
import static wakeline.chat.model.OutboxMessage.State.REFUSED;
import static wakeline.chat.model.OutboxMessage.State.SENDING;
import static wakeline.chat.model.OutboxMessage.State.UNCONFIRMED;
import static wakeline.chat.model.OutboxMessage.State.WAITING;
import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.outbox.DeliveryEffect.BlockPrompt;
import wakeline.chat.outbox.DeliveryEffect.Cancel;
import wakeline.chat.outbox.DeliveryEffect.ClearStaged;
import wakeline.chat.outbox.DeliveryEffect.Delete;
import wakeline.chat.outbox.DeliveryEffect.DeleteUpload;
import wakeline.chat.outbox.DeliveryEffect.DiscardLostTurn;
import wakeline.chat.outbox.DeliveryEffect.Insert;
import wakeline.chat.outbox.DeliveryEffect.NotifyChanged;
import wakeline.chat.outbox.DeliveryEffect.NotifyRemoved;
import wakeline.chat.outbox.DeliveryEffect.NotifySubmitted;
import wakeline.chat.outbox.DeliveryEffect.Reply;
import wakeline.chat.outbox.DeliveryEffect.SaveRelease;
import wakeline.chat.outbox.DeliveryEffect.SaveWithdrawal;
import wakeline.chat.outbox.DeliveryEffect.Start;
import wakeline.chat.outbox.DeliveryEffect.TrackWrite;
import wakeline.chat.outbox.DeliveryEffect.Update;
import wakeline.chat.outbox.DeliveryEffect.Write;
import wakeline.chat.outbox.DeliveryInput.Add;
import wakeline.chat.outbox.DeliveryInput.Advance;
import wakeline.chat.outbox.DeliveryInput.CancelHold;
import wakeline.chat.outbox.DeliveryInput.ChatDeleted;
import wakeline.chat.outbox.DeliveryInput.ChatGone;
import wakeline.chat.outbox.DeliveryInput.FromPhase;
import wakeline.chat.outbox.DeliveryInput.Hold;
import wakeline.chat.outbox.DeliveryInput.LinkChanged;
import wakeline.chat.outbox.DeliveryInput.RefuseWaiting;
import wakeline.chat.outbox.DeliveryInput.Release;
import wakeline.chat.outbox.DeliveryInput.ResultCallback;
import wakeline.chat.outbox.DeliveryInput.RetryWrite;
import wakeline.chat.outbox.DeliveryInput.SnapshotArrived;
import wakeline.chat.outbox.DeliveryInput.TurnEnded;
import wakeline.chat.outbox.DeliveryInput.Withdraw;
import wakeline.chat.outbox.DeliveryInput.Written;
import wakeline.chat.outbox.DeliveryPhase.Answered;
import wakeline.chat.outbox.DeliveryPhase.AttemptSaved;
import wakeline.chat.outbox.DeliveryPhase.BackingOff;
import wakeline.chat.outbox.DeliveryPhase.Failed;
import wakeline.chat.outbox.DeliveryPhase.Idle;
import wakeline.chat.outbox.DeliveryPhase.Located;
import wakeline.chat.outbox.DeliveryPhase.Locating;
import wakeline.chat.outbox.DeliveryPhase.Pinging;
import wakeline.chat.outbox.DeliveryPhase.Pong;
import wakeline.chat.outbox.DeliveryPhase.Progress;
import wakeline.chat.outbox.DeliveryPhase.Report;
import wakeline.chat.outbox.DeliveryPhase.SavingAttempt;
import wakeline.chat.outbox.DeliveryPhase.SavingStaged;
import wakeline.chat.outbox.DeliveryPhase.Staging;
import wakeline.chat.outbox.DeliveryPhase.Submitting;
import wakeline.chat.outbox.DeliveryPhase.Transfer;
import wakeline.chat.outbox.DeliveryPhase.TransferFailed;
import wakeline.chat.outbox.DeliveryPhase.Unstaging;
import wakeline.chat.outbox.DeliveryPhase.Uploaded;
import wakeline.chat.outbox.DeliveryPhase.Uploading;
import wakeline.chat.outbox.DeliveryState.PreparedFiles;
import wakeline.chat.port.RemoteChat.Accepted;
import wakeline.chat.port.RemoteChat.MayHaveArrived;
import wakeline.chat.port.RemoteChat.NotTaken;
import wakeline.chat.port.RemoteChat.Refused;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.chat.port.RemoteChat.Unconfirmed;
import wakeline.store.StoreResult;

/**
 * Every rule of message delivery. A state, an input, the chat's status and the time give the next
 * state and its effects. The machine does no I/O and reads no clock; {@link Outbox} drives it. An
 * instance is the scratch space of one {@link #step}. The diagrams are in {@code
 * docs/architecture.md}.
 *
 * <h2>Theory of operation</h2>
 *
 * <p>A prompt can run shell commands, so a message must be neither lost nor run twice. Five rules
 * achieve that.
 *
 * <ol>
 *   <li><b>One at a time.</b> Only the {@linkplain DeliveryState#head head} of the outbox moves,
 *       and only one {@link DeliveryPhase} is under way. A message stays until its turn has ended.
 *   <li><b>Ping, save, submit.</b> The prompt is written only after a fresh pong, and after the
 *       store has it as {@code SENDING}. A message typed into a dead link is therefore never
 *       written, and a message that the store has as {@code WAITING} has surely not been sent.
 *   <li><b>Never guess.</b> If the answer to a submit is lost, snapshots are searched for the
 *       message. If it is not found, a gateway that keeps receipts gets the same submission id
 *       again. On any other gateway the user decides.
 *   <li><b>The store comes first where a crash would matter.</b> A new message, an attempt, a
 *       release and a withdrawal take effect when they are saved. Any other change takes effect at
 *       once and is saved until that succeeds, because the older state is safe to restart from.
 *   <li><b>Images go with their own message.</b> The gateway gives a staged image to the chat's
 *       next prompt, whichever that is. Its handle is therefore saved before it is staged, and no
 *       other prompt is sent until the gateway has confirmed unstaging it.
 * </ol>
 */
final class DeliveryMachine {
  /** A prompt that is still in the old socket's queue has this long to appear in a snapshot. */
  private static final Duration ARRIVAL_TIMEOUT = Duration.ofMillis(1500);

  /** On a link that stays up, a lasting failure must not have megabytes uploaded for ever. */
  private static final int MAX_TRANSFER_FAILURES = 3;

  private static final String TOO_LATE = "The gateway already has this message.";
  private static final String NOT_FOUND =
      "The connection dropped as this was sent, and the gateway shows no sign of it.";
  private static final String DROPPED = "The gateway queued this, and now shows no sign of it.";
  private static final String REWRITTEN =
      "The gateway has rewritten this chat's history, which does not show whether this ran.";
  private static final String GATEWAY_DIED = "The gateway went down before it had answered.";
  private static final String WAITED_LONG =
      "This message has waited for over an hour. Do you still want to send it?";
  private static final String LEFT_LONG_AGO =
      "This was sent over an hour ago, and the gateway shows no sign of it. Do you want to send it again?";

  record Time(Instant wall, Duration elapsed) {}

  record Step(DeliveryState state, List<DeliveryEffect> effects) {}

  private final ChatStatus chat;
  private final Time now;
  private final List<DeliveryEffect> effects = new ArrayList<>();
  private List<OutboxMessage> messages;
  private DeliveryPhase phase;
  private long phaseNumber;
  private List<String> staged;
  private List<String> uploaded;
  private PreparedFiles prepared;
  private int transferFailures;
  private Optional<Duration> missingSince;
  private List<OutboxMessage> undeleted;
  private int pendingReleases;

  private DeliveryMachine(DeliveryState state, ChatStatus chat, Time now) {
    this.chat = chat;
    this.now = now;
    messages = state.messages();
    phase = state.phase();
    phaseNumber = state.phaseNumber();
    staged = state.staged();
    uploaded = state.uploaded();
    prepared = state.prepared();
    transferFailures = state.transferFailures();
    missingSince = state.missingSince();
    undeleted = state.undeleted();
    pendingReleases = state.pendingReleases();
  }

  static Step step(DeliveryState state, DeliveryInput input, ChatStatus chat, Time now) {
    return new DeliveryMachine(state, chat, now).on(input);
  }

  private Step on(DeliveryInput input) {
    switch (input) {
      case Add(OutboxMessage message, ResultCallback done) ->
          effects.add(new Insert(message, done));
      case Hold(String id) -> hold(id);
      case CancelHold(String id) -> cancelHold(id);
      case Release(String id, String text, ResultCallback done) -> release(id, text, done);
      case Withdraw(String id, ResultCallback done) -> withdraw(id, done);
      case Advance _ -> advance();
      case LinkChanged _ -> linkChanged();
      case SnapshotArrived(GatewayChat remote) -> search(remote);
      case TurnEnded(TurnResult result, GatewayChat remote) -> turnEnded(result, remote);
      case RefuseWaiting(String reason) -> refuseWaiting(reason);
      case ChatGone(boolean established) -> chatGone(established);
      case ChatDeleted _ -> messages.forEach(this::removeDeleted);
      case Written(Write write, StoreResult<OutboxMessage> result) -> written(write, result);
      case RetryWrite(String id, StoreResult<OutboxMessage> failure) -> retryWrite(id, failure);
      case FromPhase(long number, Report report) when number == phaseNumber -> fromPhase(report);
      case FromPhase _ -> {}
    }
    if (phase instanceof Transfer it && !it.messageId().isEmpty() && waitingFor(it).isEmpty()) {
      cancelTransfer();
    }
    return new Step(state(), List.copyOf(effects));
  }

  // Choosing the next phase.

  private void advance() {
    if (chat.idle()) {
      state().unusedUploads().forEach(this::deleteUpload);
    }
    if (!(phase instanceof Idle)) {
      return;
    }
    Optional<OutboxMessage> next = state().next(chat);
    if (state().isReadyToSend(chat)) {
      start(new Pinging());
    } else if (chat.idle() && state().hasStrayImages()) {
      prepared = PreparedFiles.NONE;
      start(new Unstaging(next.map(OutboxMessage::id).orElse(""), staged));
    } else if (next.isPresent()) {
      prepareAttachments(next.get());
    } else {
      state()
          .head(SENDING)
          .filter(this::canRepeat)
          .ifPresent(it -> start(new Submitting(it, true)));
    }
  }

  /** An attempt without an id may have run on an earlier gateway, and no receipt would show it. */
  private boolean canRepeat(OutboxMessage message) {
    return !message.submissionId().isEmpty() && chat.current() && chat.keepsReceipts();
  }

  private void fromPhase(Report report) {
    DeliveryPhase reporting = phase;
    // Most reports end their phase. The rules below start another where one follows directly.
    phase = new Idle();
    switch (reporting) {
      case Transfer transfer -> fromTransfer(transfer, report);
      case Pinging _ when report instanceof Pong pong -> beginAttempt(pong);
      case SavingAttempt saving -> attemptSaved(saving.message(), report);
      case Submitting it when report instanceof Answered(SubmitResult result) ->
          answered(it, result);
      case Idle _, Pinging _, Submitting _, BackingOff _ -> {}
    }
  }

  // Ping, save, submit.

  /** The chat or the head may have changed during the ping, so both are checked again. */
  private void beginAttempt(Pong pong) {
    if (!state().isReadyToSend(chat)) {
      return;
    }
    OutboxMessage message = state().next(chat).orElseThrow();
    if (message.isStale(now.wall())) {
      update(message.withState(HELD, WAITED_LONG));
      return;
    }
    String submissionId = chat.keepsReceipts() ? pong.newSubmissionId() : "";
    OutboxMessage sending =
        message.sending(HistoryPosition.of(chat.history()), chat.liveId(), submissionId);
    undeleted.forEach(it -> effects.add(new Delete(it)));
    replace(sending);
    start(new SavingAttempt(sending, pong.ack()));
  }

  private void attemptSaved(OutboxMessage message, Report report) {
    if (report instanceof Failed failed) {
      update(message.withState(WAITING, failed.reason()));
      start(new BackingOff());
    } else if (!undeleted.isEmpty()) {
      // A finished message is still in the store. If this one ran and the app then crashed, the
      // next launch would credit this turn to the finished message.
      update(message.withState(WAITING, ""));
      start(new BackingOff());
    } else if (report instanceof AttemptSaved(boolean pongIsFresh) && pongIsFresh && chat.idle()) {
      start(new Submitting(message, false));
    } else {
      update(message.withState(WAITING, ""));
    }
  }

  /** The refusal of a repeat says nothing about the earlier attempt, so the doubt remains. */
  private void answered(Submitting submit, SubmitResult result) {
    OutboxMessage message = submit.message();
    OutboxMessage next =
        switch (result) {
          case Accepted _ -> message.withState(ACCEPTED, "");
          case Refused(String reason) ->
              message.withState(submit.repeat() ? UNCONFIRMED : REFUSED, reason);
          case Unconfirmed(String reason) -> message.withState(UNCONFIRMED, reason);
          case MayHaveArrived _, NotTaken _ when submit.repeat() -> message;
          case MayHaveArrived _ -> message.withState(SENDING, "Checking whether it arrived.");
          case NotTaken _ -> message.withState(WAITING, "");
        };
    prepared = PreparedFiles.NONE;
    if (!(result instanceof Refused || result instanceof NotTaken)) {
      message.attachments().forEach(file -> uploaded = without(uploaded, file.handle()::equals));
    }
    // The turn of a repeat may be at any point, so it needs a snapshot just as a queued one does.
    boolean needsSnapshot = submit.repeat() && result instanceof Accepted;
    // The chat updates its record first, so that the record is saved with the message.
    effects.add(new NotifySubmitted(next, needsSnapshot ? new Accepted(true) : result));
    update(next);
    if (result instanceof NotTaken || (submit.repeat() && result instanceof MayHaveArrived)) {
      start(new BackingOff());
    }
  }

  // Attachments.

  private void prepareAttachments(OutboxMessage message) {
    for (Attachment file : message.attachments()) {
      if (file.handle().isEmpty()) {
        start(new Uploading(message.id(), file, OptionalInt.empty()));
        return;
      }
    }
    if (message.attachments().stream().allMatch(Attachment::isImage)) {
      stage(message.id(), PreparedFiles.of(message, chat));
    } else {
      start(new Locating(message.id(), PreparedFiles.of(message, chat)));
    }
  }

  private void located(OutboxMessage message, PreparedFiles target) {
    if (!target.files().equals(message.attachments())) {
      update(message.withAttachments(target.files()));
    }
    stage(message.id(), target);
  }

  private void stage(String messageId, PreparedFiles target) {
    staged =
        target.files().stream()
            .filter(file -> file.isImage() && chat.stagesImages())
            .map(Attachment::handle)
            .toList();
    start(new SavingStaged(messageId, staged, target));
  }

  private void fromTransfer(Transfer transfer, Report report) {
    if (report instanceof Failed failed) {
      transferFailed(transfer, failed);
      return;
    }
    switch (transfer) {
      case Uploading it when report instanceof Progress(int percent) ->
          phase = new Uploading(it.messageId(), it.file(), OptionalInt.of(percent));
      case Uploading it when report instanceof Uploaded(String handle) -> {
        uploaded = with(without(uploaded, handle::equals), handle);
        waitingFor(it).ifPresent(message -> update(message.uploaded(it.file(), handle)));
      }
      case Locating it when report instanceof Located(List<Attachment> files) ->
          waitingFor(it).ifPresent(message -> located(message, it.target().withFiles(files)));
      case SavingStaged it -> start(new Staging(it.messageId(), it.handles(), it.target()));
      case Staging it -> {
        prepared = it.target();
        transferFailures = 0;
      }
      case Unstaging _ -> {
        staged = List.of();
        effects.add(new ClearStaged());
      }
      case Uploading _, Locating _, TransferFailed _ -> {}
    }
  }

  private void transferFailed(Transfer transfer, Failed failed) {
    if (failed.permanent() || ++transferFailures >= MAX_TRANSFER_FAILURES) {
      String reason = "An attachment failed. " + failed.reason();
      waitingFor(transfer).ifPresent(message -> update(message.withState(REFUSED, reason)));
    }
    start(new TransferFailed(transfer.messageId(), failed.reason()));
  }

  private void linkChanged() {
    prepared = PreparedFiles.NONE;
    cancelTransfer();
  }

  private void cancelTransfer() {
    transferFailures = 0;
    if (phase instanceof Transfer) {
      phase = new Idle();
      effects.add(new Cancel());
    }
  }

  private void deleteUpload(String handle) {
    uploaded = without(uploaded, handle::equals);
    effects.add(new DeleteUpload(handle));
  }

  private Optional<OutboxMessage> waitingFor(Transfer transfer) {
    return state().head(WAITING).filter(message -> message.id().equals(transfer.messageId()));
  }

  // Finding out what became of a message.

  private void search(GatewayChat remote) {
    Duration since = missingSince.orElse(now.elapsed());
    missingSince = Optional.empty();
    OutboxMessage message = state().inDoubt().orElse(null);
    if (message == null) {
      return;
    }
    if (message.isTraceableIn(remote)) {
      searchByReceipt(message, remote);
    } else if (message.isUnderWayIn(remote) || message.isInHistoryOf(remote)) {
      update(message.withState(ACCEPTED, ""));
    } else if (message.state() == SENDING && reached(now.elapsed(), since.plus(ARRIVAL_TIMEOUT))) {
      update(message.withState(UNCONFIRMED, NOT_FOUND));
    } else if (message.state() == SENDING) {
      missingSince = Optional.of(since);
    }
  }

  /**
   * A stored prompt with the message's text may be another client's. It is taken as proof only if
   * the message is too old to be repeated under its submission id.
   */
  private void searchByReceipt(OutboxMessage message, GatewayChat remote) {
    boolean stale = message.isStale(now.wall());
    if (message.stageIn(remote).isPresent() || (stale && message.isInHistoryOf(remote))) {
      update(message.withState(ACCEPTED, ""));
    } else if (stale && message.state() == SENDING) {
      update(message.withState(HELD, LEFT_LONG_AGO));
    }
  }

  private void turnEnded(TurnResult result, GatewayChat remote) {
    if (result.prompt().isEmpty() && result.ending() == TurnEnding.ANSWERED) {
      // The gateway may have run a cut-off turn again by itself.
      state().head(CUT_OFF).filter(it -> remote.isLastPrompt(it.text())).ifPresent(this::finish);
    }
    Optional<OutboxMessage> accepted = state().head(ACCEPTED);
    if (accepted.isPresent() && accepted.get().isTraceableIn(remote)) {
      settleByReceipt(accepted.get(), result, remote);
    } else if (accepted.isPresent()) {
      settleByText(accepted.get(), result, remote);
    }
  }

  /** The message leaves the outbox only if the gateway has stored or answered its text. */
  private void settleByText(OutboxMessage message, TurnResult result, GatewayChat remote) {
    boolean stored = message.isInHistoryOf(remote);
    boolean ownTurn = containsPrompt(result.prompt(), message.text());
    if (!stored && message.isUnderWayIn(remote)) {
      return;
    }
    if (result.ending() == TurnEnding.CUT_OFF) {
      update(message.withState(CUT_OFF, GATEWAY_DIED));
    } else if (stored || (ownTurn && result.ending() == TurnEnding.ANSWERED)) {
      finish(message);
    } else if (ownTurn) {
      settleMissing(message, result, remote);
    } else {
      update(message.withState(UNCONFIRMED, DROPPED));
    }
  }

  /**
   * A gateway that keeps receipts never drops an accepted prompt, so a prompt that is no longer
   * pending has had its turn.
   */
  private void settleByReceipt(OutboxMessage message, TurnResult result, GatewayChat remote) {
    Receipts.Stage stage = message.stageIn(remote).orElse(null);
    boolean pending = stage != null && stage != Receipts.Stage.OVER;
    if (stage == Receipts.Stage.LOST) {
      update(message.withState(CUT_OFF, GATEWAY_DIED));
    } else if (!pending && containsPrompt(result.prompt(), message.text())) {
      if (stage != null
          || message.isInHistoryOf(remote)
          || result.ending() == TurnEnding.ANSWERED) {
        finish(message);
      } else {
        settleMissing(message, result, remote);
      }
    }
  }

  /**
   * Settles a message whose own turn has ended unanswered, and that is not found after its
   * position. That shows that it never ran only if the history was not rewritten, as it is when
   * Hermes compacts a chat during a turn. A gateway that keeps receipts drops no accepted prompt.
   */
  private void settleMissing(OutboxMessage message, TurnResult result, GatewayChat remote) {
    boolean began = !result.reply().isEmpty() || remote.isLastPrompt(message.text());
    if (message.position().isIntactIn(remote.history())) {
      String reason =
          result.problem().isEmpty() ? "The turn ended before it began." : result.problem();
      update(message.withState(REFUSED, reason));
    } else if (message.isTraceableIn(remote) || (began && result.ending() != TurnEnding.UNKNOWN)) {
      finish(message);
    } else {
      update(message.withState(UNCONFIRMED, REWRITTEN));
    }
  }

  private void finish(OutboxMessage message) {
    remove(message);
    undeleted = with(undeleted, message);
    effects.add(new Delete(message));
  }

  private void refuseWaiting(String reason) {
    messages.stream()
        .filter(message -> message.state() == WAITING)
        .forEach(message -> update(message.withState(REFUSED, reason)));
  }

  private void chatGone(boolean established) {
    missingSince = Optional.empty();
    for (OutboxMessage message : messages) {
      if (established && message.state() != REFUSED) {
        update(message.withState(REFUSED, "The gateway no longer has this chat."));
      } else if (message.state().isInDoubt()) {
        update(
            neverRan(message)
                ? message.withState(WAITING, "")
                : message.withState(UNCONFIRMED, NOT_FOUND));
      }
    }
  }

  /**
   * A first prompt stores its chat, so a prompt whose chat is unknown never ran. That holds only
   * for the session that it was written to, and only on a server of the same dialect, because a
   * server may not see the chats of another dialect.
   */
  private boolean neverRan(OutboxMessage message) {
    return message.liveId().equals(chat.liveId())
        && message.submissionId().isEmpty() != chat.keepsReceipts();
  }

  // The user's decisions.

  private void hold(String id) {
    find(id)
        .filter(message -> message.state() == WAITING)
        .ifPresent(
            message ->
                update(message.withState(HELD, "This is not sent until you choose to send it.")));
  }

  /** A held message with a submission id may be on the gateway, so only a release lets it go. */
  private void cancelHold(String id) {
    find(id)
        .filter(message -> message.state() == HELD && message.submissionId().isEmpty())
        .ifPresent(message -> update(message.withState(WAITING, "")));
  }

  private void release(String id, String text, ResultCallback done) {
    StoreResult<String> check =
        findEditable(id).isEmpty()
            ? new StoreResult.Failed<>(TOO_LATE)
            : OutboxMessage.validate(text);
    if (check instanceof StoreResult.Failed(String reason)) {
      effects.add(new Reply(done, new StoreResult.Failed<>(reason)));
      return;
    }
    hold(id);
    OutboxMessage before = find(id).orElseThrow();
    pendingReleases++;
    effects.add(new SaveRelease(before, before.released(text, now.wall()), done));
  }

  private void withdraw(String id, ResultCallback done) {
    Optional<OutboxMessage> message = findEditable(id);
    hold(id);
    effects.add(
        message.isPresent()
            ? new SaveWithdrawal(message.get(), done)
            : new Reply(done, new StoreResult.Failed<>(TOO_LATE)));
  }

  /** The user has replaced or discarded this attempt, so it must have no further effect. */
  private void abandon(OutboxMessage attempt) {
    if (attempt.state() == CUT_OFF) {
      effects.add(new DiscardLostTurn(attempt.submissionId()));
    } else if (attempt.state() == UNCONFIRMED && !attempt.liveId().isEmpty()) {
      effects.add(new BlockPrompt(attempt.liveId()));
    }
  }

  // The store's results.

  private void written(Write write, StoreResult<OutboxMessage> result) {
    boolean saved = result instanceof StoreResult.Ok;
    switch (write) {
      case Insert(OutboxMessage message, ResultCallback done) -> {
        if (saved) {
          messages = with(messages, message);
          effects.add(new NotifyChanged(message));
        }
        effects.add(new Reply(done, result));
      }
      case Update(OutboxMessage message) ->
          find(message.id()).ifPresent(it -> effects.add(new TrackWrite(it.id(), result)));
      case SaveRelease(OutboxMessage before, OutboxMessage after, ResultCallback done) -> {
        pendingReleases--;
        // The message may have been found on the gateway, or withdrawn, during the write.
        boolean unchanged = messages.contains(before);
        if (saved && unchanged) {
          abandon(before);
          replace(after);
        } else if (saved) {
          // The store must not keep a release that has not taken effect.
          find(before.id()).ifPresent(it -> effects.add(new Update(it)));
        }
        effects.add(new Reply(done, unchanged ? result : new StoreResult.Failed<>(TOO_LATE)));
      }
      case SaveWithdrawal(OutboxMessage message, ResultCallback done) -> {
        if (saved) {
          abandon(message);
          removeDeleted(message);
        }
        effects.add(new Reply(done, result));
      }
      case Delete(OutboxMessage message) -> {
        undeleted = without(undeleted, it -> saved && it.id().equals(message.id()));
        effects.add(new TrackWrite(message.id(), result));
      }
    }
  }

  private void retryWrite(String id, StoreResult<OutboxMessage> failure) {
    undeleted.stream().filter(it -> it.id().equals(id)).forEach(it -> effects.add(new Delete(it)));
    // The message in memory is older than a pending release, and must not overwrite it.
    find(id)
        .ifPresent(
            it -> effects.add(pendingReleases > 0 ? new TrackWrite(id, failure) : new Update(it)));
  }

  // Changes to the state.

  private void start(DeliveryPhase next) {
    phase = next;
    effects.add(new Start(++phaseNumber, next));
  }

  /** Changes the message at once, and in the store as soon as the store accepts it. */
  private void update(OutboxMessage message) {
    replace(message);
    effects.add(new Update(message));
  }

  private void replace(OutboxMessage next) {
    if (find(next.id()).filter(it -> it.state() != next.state()).isPresent()) {
      effects.add(new NotifyChanged(next));
    }
    messages = messages.stream().map(it -> it.id().equals(next.id()) ? next : it).toList();
  }

  /** Removes a message that the store has deleted, and ends any retry of an earlier write. */
  private void removeDeleted(OutboxMessage message) {
    effects.add(new TrackWrite(message.id(), new StoreResult.Ok<>(message)));
    remove(message);
  }

  private void remove(OutboxMessage message) {
    messages = without(messages, it -> it.id().equals(message.id()));
    effects.add(new NotifyRemoved(message));
  }

  private Optional<OutboxMessage> findEditable(String id) {
    return find(id).filter(message -> message.state().isEditable());
  }

  private Optional<OutboxMessage> find(String id) {
    return messages.stream().filter(message -> message.id().equals(id)).findFirst();
  }

  private DeliveryState state() {
    return new DeliveryState(
        messages,
        phase,
        phaseNumber,
        staged,
        uploaded,
        prepared,
        transferFailures,
        missingSince,
        undeleted,
        pendingReleases);
  }

  private static <T> List<T> with(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }

  private static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
    return list.stream().filter(unwanted.negate()).toList();
  }
}
