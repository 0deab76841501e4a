package wakeline.chat.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.store.StoreResult;

/**
 * A message in the outbox. It stays there until its turn has ended or the user withdraws it.
 *
 * @param reason why it is in this state, for the user; may be empty
 * @param position where the history ended before the last attempt to send it
 * @param liveId the chat's live id at that attempt
 * @param submissionId identifies that attempt to a gateway that keeps receipts, so that it can be
 *     repeated; it is empty on any other gateway
 */
public record OutboxMessage(
    String id,
    String text,
    State state,
    String reason,
    Instant enteredAt,
    HistoryPosition position,
    String liveId,
    String submissionId,
    List<Attachment> attachments) {

  /** The size of the largest message, in UTF-8. */
  public static final int MAX_BYTES = 1 << 20;

  private static final Duration MAX_AGE = Duration.ofHours(1);

  /** The states of delivery. */
  public enum State {
    /** It has surely not been sent, and goes by itself when it is the first in the outbox. */
    WAITING,
    /** It is unsent or can safely be repeated under its id. It stays until the user releases it. */
    HELD,
    /** It has been written or is about to be. If the answer is lost, snapshots are searched. */
    SENDING,
    ACCEPTED,
    /** It may or may not have arrived. It is never sent again on a guess. */
    UNCONFIRMED,
    /** It was accepted, and the gateway went down during its turn. */
    CUT_OFF,
    REFUSED;

    /** Returns the name that is used in JSON and in the database. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static State ofKey(String key) {
      return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Returns whether the message stays as it is until the user acts or a snapshot shows it. */
    public boolean needsUser() {
      return this == HELD || this == UNCONFIRMED || this == CUT_OFF || this == REFUSED;
    }

    /** Returns whether the message is on its way, and the gateway is not known to have it. */
    public boolean isUnsent() {
      return this == WAITING || this == HELD || this == SENDING || this == UNCONFIRMED;
    }

    /** Returns whether the message may be on the gateway, with its turn yet to come or to end. */
    public boolean mayBeOnGateway() {
      return this == SENDING || this == ACCEPTED || this == UNCONFIRMED;
    }

    /** Returns whether the message was written, and it is not known whether it arrived. */
    public boolean isInDoubt() {
      return this == SENDING || this == UNCONFIRMED;
    }

    /** Returns whether the user may edit or drop the message. */
    public boolean isEditable() {
      return this == WAITING || needsUser();
    }
  }

  public OutboxMessage(
      String id,
      String text,
      State state,
      String reason,
      Instant enteredAt,
      HistoryPosition position,
      String liveId,
      String submissionId) {
    this(id, text, state, reason, enteredAt, position, liveId, submissionId, List.of());
  }

  /** Returns the text if it can be a message, and otherwise the reason why it cannot. */
  public static StoreResult<String> validate(String text) {
    if (text.isBlank()) {
      return new StoreResult.Failed<>("The message is empty.");
    }
    return text.length() > MAX_BYTES || text.getBytes(UTF_8).length > MAX_BYTES
        ? new StoreResult.Failed<>("The message is over the limit of 1 MiB.")
        : new StoreResult.Ok<>(text);
  }

  public static OutboxMessage waiting(String id, String text, Instant now) {
    return new OutboxMessage(id, text, State.WAITING, "", now, HistoryPosition.START, "", "");
  }

  public OutboxMessage withAttachments(List<Attachment> files) {
    return new OutboxMessage(
        id, text, state, reason, enteredAt, position, liveId, submissionId, files);
  }

  public OutboxMessage withState(State next, String reason) {
    return new OutboxMessage(
        id,
        text,
        next,
        reason,
        enteredAt,
        position,
        liveId,
        next == State.WAITING ? "" : submissionId,
        attachments);
  }

  /** Returns the message as the user has released it. Only an unresolved attempt keeps its id. */
  public OutboxMessage released(String newText, Instant now) {
    return state == State.HELD && !submissionId.isEmpty() && text.equals(newText)
        ? new OutboxMessage(
            id, text, State.SENDING, "", now, position, liveId, submissionId, attachments)
        : waiting(id, newText, now)
            .withAttachments(state == State.HELD ? attachments : notUploaded());
  }

  public OutboxMessage uploaded(Attachment file, String handle) {
    return withAttachments(
        attachments.stream().map(it -> it.equals(file) ? it.withHandle(handle) : it).toList());
  }

  /** The gateway may have lost its copies, or may have refused the message because of them. */
  private List<Attachment> notUploaded() {
    return attachments.stream()
        .map(file -> file.hasContent() ? file.withHandle("") : file)
        .toList();
  }

  public OutboxMessage sending(HistoryPosition before, String live, String submission) {
    return new OutboxMessage(
        id, text, State.SENDING, "", enteredAt, before, live, submission, attachments);
  }

  /** Returns whether it has waited so long that the user may no longer want it run. */
  public boolean isStale(Instant now) {
    return enteredAt.plus(MAX_AGE).isBefore(now);
  }

  /** Returns whether this gateway would know the last attempt by its id. */
  public boolean isTraceableIn(GatewayChat chat) {
    return !submissionId.isEmpty() && chat.snapshot().receipts() != null;
  }

  public Optional<Receipts.Stage> stageIn(GatewayChat chat) {
    return chat.stageOf(submissionId);
  }

  public boolean isQueuedIn(GatewayChat chat) {
    return isTraceableIn(chat)
        ? stageIn(chat).equals(Optional.of(Receipts.Stage.QUEUED))
        : chat.snapshot().hasQueued(text);
  }

  /** Returns whether the gateway is running this message or has it queued. */
  public boolean isUnderWayIn(GatewayChat chat) {
    ChatSnapshot.Inflight inflight = chat.snapshot().inflight();
    return (inflight != null && HistoryPosition.containsPrompt(inflight.prompt(), text))
        || chat.snapshot().hasQueued(text);
  }

  /** Hermes may change the spacing of a prompt that has a file, but it keeps the file's name. */
  public boolean isInHistoryOf(GatewayChat chat) {
    return Stream.concat(
            Stream.of(text),
            attachments.stream().limit(1).map(file -> Attachment.label(file.remoteName())))
        .anyMatch(words -> position.find(words, chat.history()) != HistoryPosition.NOT_FOUND);
  }
}
