package wakeline.chat;

import java.time.Instant;
import java.util.Locale;

/**
 * A message in the outbox. It stays there until its turn has ended or the user drops it.
 *
 * @param reason why it is in this state, for the user; may be empty
 * @param mark the history before the last attempt to send it
 * @param liveId the chat's live id at that attempt
 */
public record Outgoing(
    String id,
    String text,
    State state,
    String reason,
    Instant enteredAt,
    Mark mark,
    String liveId) {

  /** Where a message stands. */
  public enum State {
    /** Surely not sent. It goes by itself when its turn comes. */
    WAITING,
    /** Surely not sent, and it stays until the user says so. */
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

    /** Whether the user may edit or drop the message. */
    public boolean editable() {
      return this == WAITING || needsUser();
    }
  }

  static Outgoing waiting(String id, String text, Instant now) {
    return new Outgoing(id, text, State.WAITING, "", now, Mark.START, "");
  }

  Outgoing in(State next, String why) {
    return new Outgoing(id, text, next, why, enteredAt, mark, liveId);
  }

  Outgoing sending(Mark before, String live) {
    return new Outgoing(id, text, State.SENDING, "", enteredAt, before, live);
  }

  /** Whether the gateway is running this message or has it queued. */
  boolean isUnderWayIn(Snapshot snapshot) {
    Snapshot.Inflight inflight = snapshot.inflight();
    return (inflight != null && Mark.holds(inflight.prompt(), text))
        || Mark.holds(snapshot.queued(), text);
  }

  boolean isInHistoryOf(Snapshot snapshot) {
    return mark.find(text, snapshot.history()) != Mark.NOT_FOUND;
  }
}
