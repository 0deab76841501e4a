package wakeline.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A message in the outbox. It stays there until its turn has ended or the user drops it.
 *
 * @param reason why it is in this state, for the user; may be empty
 * @param mark the history before the last attempt to send it
 * @param liveId the chat's live id at that attempt
 * @param submissionId names that attempt to a gateway that keeps receipts, so that it can be
 *     repeated; empty if it went to any other
 */
public record Outgoing(
    String id,
    String text,
    State state,
    String reason,
    Instant enteredAt,
    Mark mark,
    String liveId,
    String submissionId,
    List<Enclosure> enclosures) {

  private static final Duration ASK_AFTER = Duration.ofHours(1);

  /** Where a message stands. */
  public enum State {
    /** Surely not sent. It goes by itself when its turn comes. */
    WAITING,
    /** Not sent, or safe to send again under its id. It stays until the user says so. */
    HELD,
    /** Written, or about to be. With no answer pending, the gateway is searched for it. */
    SENDING,
    ACCEPTED,
    /** It may or may not have arrived. It is never sent again on a guess. */
    UNCONFIRMED,
    /** Accepted, and then its turn died with the gateway. */
    CUT_OFF,
    REFUSED;

    /** The name in JSON and in the database. */
    public String key() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static State ofKey(String key) {
      return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Whether nothing more happens to the message unless the user acts, or it turns up. */
    public boolean needsUser() {
      return this == HELD || this == UNCONFIRMED || this == CUT_OFF || this == REFUSED;
    }

    /** Whether the message is on its way, and the gateway is not known to have it. */
    boolean isUnsent() {
      return this == WAITING || this == HELD || this == SENDING || this == UNCONFIRMED;
    }

    /** Whether the message may be on the gateway, with its turn yet to come or to end. */
    boolean hasLeft() {
      return this == SENDING || this == ACCEPTED || this == UNCONFIRMED;
    }

    /** Whether the user may edit or drop the message. */
    public boolean editable() {
      return this == WAITING || needsUser();
    }
  }

  /** A message with nothing attached. */
  public Outgoing(
      String id,
      String text,
      State state,
      String reason,
      Instant enteredAt,
      Mark mark,
      String liveId,
      String submissionId) {
    this(id, text, state, reason, enteredAt, mark, liveId, submissionId, List.of());
  }

  static Outgoing waiting(String id, String text, Instant now) {
    return new Outgoing(id, text, State.WAITING, "", now, Mark.START, "", "");
  }

  public Outgoing with(List<Enclosure> files) {
    return new Outgoing(id, text, state, reason, enteredAt, mark, liveId, submissionId, files);
  }

  Outgoing in(State next, String why) {
    return new Outgoing(
        id,
        text,
        next,
        why,
        enteredAt,
        mark,
        liveId,
        next == State.WAITING ? "" : submissionId,
        enclosures);
  }

  /** The user's word that it should go with this text. Only an attempt still open keeps its id. */
  Outgoing released(String newText, Instant now) {
    return state == State.HELD && !submissionId.isEmpty() && text.equals(newText)
        ? new Outgoing(id, text, State.SENDING, "", now, mark, liveId, submissionId, enclosures)
        : waiting(id, newText, now).with(state == State.HELD ? enclosures : notUploaded());
  }

  Outgoing uploaded(Enclosure file, String handle) {
    return with(enclosures.stream().map(it -> it.equals(file) ? it.at(handle) : it).toList());
  }

  /** The gateway may have lost its copies, and they may have been why it refused. */
  private List<Enclosure> notUploaded() {
    return enclosures.stream().map(file -> file.at("")).toList();
  }

  Outgoing sending(Mark before, String live, String submission) {
    return new Outgoing(
        id, text, State.SENDING, "", enteredAt, before, live, submission, enclosures);
  }

  /** Whether it has waited so long that the user may no longer want it run. */
  boolean isStale(Instant now) {
    return enteredAt.plus(ASK_AFTER).isBefore(now);
  }

  /** Whether this gateway would know the last attempt by its id. */
  boolean isTraceableIn(Snapshot snapshot) {
    return !submissionId.isEmpty() && snapshot.receipts() != null;
  }

  Optional<Receipts.Stage> stageIn(Snapshot snapshot) {
    return Optional.ofNullable(snapshot.receipts()).map(it -> it.stages().get(submissionId));
  }

  boolean isQueuedIn(Snapshot snapshot) {
    return isTraceableIn(snapshot)
        ? stageIn(snapshot).equals(Optional.of(Receipts.Stage.QUEUED))
        : Mark.holds(snapshot.queued(), text);
  }

  /** Whether the gateway is running this message or has it queued. */
  boolean isUnderWayIn(Snapshot snapshot) {
    Snapshot.Inflight inflight = snapshot.inflight();
    return (inflight != null && Mark.holds(inflight.prompt(), text))
        || Mark.holds(snapshot.queued(), text);
  }

  /** Hermes may respace the words of a prompt with a file, but it keeps the file's name. */
  boolean isInHistoryOf(Snapshot snapshot) {
    return Stream.concat(
            Stream.of(text),
            enclosures.stream().limit(1).map(file -> Enclosure.label(file.remoteName())))
        .anyMatch(words -> mark.find(words, snapshot.history()) != Mark.NOT_FOUND);
  }
}
