package wakeline.chat.model;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One entry of a chat's stored history. A stored message that gives several entries, such as
 * reasoning and a reply, gives consecutive rows with the same id.
 *
 * @param id identifies the stored message, or is {@link #NO_ID}. Ids have no order
 * @param at when the gateway first stored it, or {@link Instant#EPOCH} if that is unknown
 * @param submissionId the id under which a prompt was submitted, if the gateway stores it
 */
public record HistoryRow(long id, Instant at, Entry entry, Mark mark, String submissionId) {
  /** A gap has no id, and neither has a row that database format 1 or 2 saved. */
  public static final long NO_ID = 0;

  /** The database keeps microseconds, and a row must equal itself when it is read back. */
  public HistoryRow {
    at = at.truncatedTo(ChronoUnit.MICROS);
  }

  /** What the gateway's record says of a row's place in its turn. The names are stored. */
  public enum Mark {
    /** The record says nothing. Steering and a prompt that is still queued have this mark. */
    NONE,
    /** A turn began with this row, which is a prompt or a notice that stands in for one. */
    STARTED,
    /** The model went on to call a tool, so this text is not its answer. */
    CONTINUED,
    /** The model finished its answer with this row. */
    ANSWERED,
    /** The turn was interrupted here. */
    STOPPED,
    /** The turn failed here, or the model's stream broke off. A note's text is the reason. */
    FAILED;

    public boolean endsTurn() {
      return this == ANSWERED || this == STOPPED || this == FAILED;
    }
  }

  public static HistoryRow withoutId(Entry entry) {
    return new HistoryRow(NO_ID, Instant.EPOCH, entry, Mark.NONE, "");
  }

  public boolean hasId() {
    return id != NO_ID;
  }

  public boolean isGap() {
    return entry instanceof Entry.Gap;
  }

  public HistoryRow withTime(Instant next) {
    return new HistoryRow(id, next, entry, mark, submissionId);
  }

  public HistoryRow withEntry(Entry next) {
    return new HistoryRow(id, at, next, mark, submissionId);
  }
}
