package wakeline.chat.outbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.view.Wait;

/**
 * The state of one chat's outbox. Only {@link DeliveryMachine} makes a new one.
 *
 * @param phaseNumber counts the phases started, so that a cancelled one's report can be dropped
 * @param staged the images that the gateway may be keeping for the chat's next prompt
 * @param uploaded the files that this process has uploaded and that no prompt can have taken
 * @param prepared the attachments that are known to be in place for the next prompt
 * @param transferFailures how many transfers have failed for the present message on this socket
 * @param missingSince when a snapshot first lacked the message in doubt, on the elapsed clock
 * @param undeleted the messages whose turns have ended, and which the store may still hold
 * @param pendingReleases how many releases are on their way to the store
 */
public record DeliveryState(
    List<OutboxMessage> messages,
    DeliveryPhase phase,
    long phaseNumber,
    List<String> staged,
    List<String> uploaded,
    PreparedFiles prepared,
    int transferFailures,
    Optional<Duration> missingSince,
    List<OutboxMessage> undeleted,
    int pendingReleases) {

  /**
   * The gateway forgets staged images with their live session, and looks for files in the chat's
   * folder, so both are part of this.
   */
  record PreparedFiles(List<Attachment> files, String liveId, String folder) {
    static final PreparedFiles NONE = new PreparedFiles(List.of(), "", "");

    static PreparedFiles of(OutboxMessage message, ChatStatus chat) {
      return new PreparedFiles(message.attachments(), chat.liveId(), chat.folder());
    }

    PreparedFiles withFiles(List<Attachment> next) {
      return new PreparedFiles(next, liveId, folder);
    }
  }

  /** Returns the state at launch, from what the store holds. */
  static DeliveryState restored(List<OutboxMessage> messages, List<String> staged) {
    return new DeliveryState(
        List.copyOf(messages),
        new DeliveryPhase.Idle(),
        0,
        staged,
        List.of(),
        PreparedFiles.NONE,
        0,
        Optional.empty(),
        List.of(),
        0);
  }

  /** At most one message of a chat has left this computer at any time. */
  boolean canAdopt(List<OutboxMessage> left) {
    return phase instanceof DeliveryPhase.Idle
        && (messages.stream().noneMatch(DeliveryState::hasLeft)
            || left.stream().noneMatch(DeliveryState::hasLeft));
  }

  DeliveryState withAdopted(List<OutboxMessage> left) {
    return new DeliveryState(
        Stream.concat(messages.stream(), left.stream()).toList(),
        phase,
        phaseNumber,
        staged,
        uploaded,
        PreparedFiles.NONE,
        transferFailures,
        missingSince,
        undeleted,
        pendingReleases);
  }

  /**
   * Returns the message that holds back all the others. One that has left this computer comes
   * first, even if the user has since released an earlier one.
   */
  public Optional<OutboxMessage> head() {
    return messages.stream()
        .filter(DeliveryState::hasLeft)
        .findFirst()
        .or(() -> messages.stream().findFirst());
  }

  private static boolean hasLeft(OutboxMessage message) {
    return message.state().mayBeOnGateway() || message.state() == State.CUT_OFF;
  }

  public Optional<OutboxMessage> head(State state) {
    return head().filter(it -> it.state() == state);
  }

  /** Returns the message that may or may not have arrived, which snapshots are searched for. */
  public Optional<OutboxMessage> inDoubt() {
    return head().filter(it -> it.state().isInDoubt());
  }

  /** Returns whether anything can happen without the user, so that the chat must be attached. */
  public boolean hasWork() {
    return head().filter(it -> !it.state().needsUser() || it.state().isInDoubt()).isPresent()
        || hasStrayImages()
        || !unusedUploads().isEmpty();
  }

  /** Returns whether a snapshot taken at this moment could show the prompt either way. */
  public boolean isSubmitting() {
    return phase instanceof DeliveryPhase.SavingAttempt
        || phase instanceof DeliveryPhase.Submitting;
  }

  public boolean hasWaiting() {
    return messages.stream().anyMatch(it -> it.state() == State.WAITING);
  }

  /** Returns what holds back the waiting messages of a chat that is linked, if it has any. */
  public Optional<Wait.Reason> waitReason(SendPause pause, boolean running, boolean hasLostTurn) {
    return head()
        .filter(_ -> hasWaiting())
        .map(
            head ->
                switch (phase) {
                  case DeliveryPhase.Pinging _ -> Wait.Reason.PING;
                  case DeliveryPhase.Transfer _ -> Wait.Reason.UPLOAD;
                  default -> {
                    if (head.state().needsUser() || hasLostTurn) {
                      yield Wait.Reason.DECISION;
                    }
                    if (running || head.state().mayBeOnGateway()) {
                      yield Wait.Reason.TURN;
                    }
                    yield pause.allows(head) ? Wait.Reason.RETRY : Wait.Reason.PAUSE;
                  }
                });
  }

  /** Returns whether {@link DeliveryInput.Advance} would start with a ping. */
  public boolean isReadyToSend(ChatStatus chat) {
    return phase instanceof DeliveryPhase.Idle
        && next(chat).filter(message -> hasAttachmentsInPlace(message, chat)).isPresent();
  }

  /** Returns whether a finished turn may belong to a message that only a repeat can confirm. */
  public boolean awaitsReceipt(GatewayChat remote) {
    return head(State.SENDING)
        .filter(it -> it.isTraceableIn(remote) && it.isInHistoryOf(remote))
        .isPresent();
  }

  /** Returns whether the user sees this submission's turn as a message in the outbox. */
  public boolean showsTurnOf(String submissionId) {
    return head(State.ACCEPTED)
        .or(() -> head(State.CUT_OFF))
        .filter(it -> !submissionId.isEmpty() && it.submissionId().equals(submissionId))
        .isPresent();
  }

  /** Returns the text that describes the upload under way, or an empty string. */
  public String uploadStatus() {
    return switch (phase) {
      case DeliveryPhase.Uploading(String _, Attachment file, OptionalInt percent) ->
          "Uploading “%s”…".formatted(file.name())
              + (percent.isPresent() ? " " + percent.getAsInt() + "%" : "");
      case DeliveryPhase.TransferFailed failed ->
          "An attachment failed, and is tried again. " + failed.reason();
      default -> "";
    };
  }

  /** Returns the waiting message that the chat would take at this moment. */
  Optional<OutboxMessage> next(ChatStatus chat) {
    return head(State.WAITING).filter(message -> chat.idle() && chat.pause().allows(message));
  }

  /** Returns whether a prompt would take this message's attachments and no others. */
  private boolean hasAttachmentsInPlace(OutboxMessage message, ChatStatus chat) {
    return message.attachments().isEmpty()
        ? staged.isEmpty()
        : prepared.equals(PreparedFiles.of(message, chat));
  }

  /** Staged images are not stray while the prompt that they belong to may still run. */
  boolean hasStrayImages() {
    return !staged.isEmpty() && head().filter(it -> it.state().mayBeOnGateway()).isEmpty();
  }

  /** A staged image counts as used, because the next prompt would look for its file. */
  List<String> unusedUploads() {
    return uploaded.stream().filter(it -> !staged.contains(it) && !isAttached(it)).toList();
  }

  private boolean isAttached(String handle) {
    return messages.stream()
        .flatMap(message -> message.attachments().stream())
        .anyMatch(file -> file.handle().equals(handle));
  }
}
