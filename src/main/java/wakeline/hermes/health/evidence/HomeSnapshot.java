package wakeline.hermes.health.evidence;

import java.time.Instant;

/** What one read of a home found. The time is by that machine's clock. */
public record HomeSnapshot(Instant now, HomeRecords records, ProcessPresence presence, Tick tick) {

  /** The result of asking the gateway's loop through its socket. */
  public enum Tick {
    ANSWERED,
    /** It did not answer in three tries. */
    SILENT,
    NOT_ASKED
  }
}
