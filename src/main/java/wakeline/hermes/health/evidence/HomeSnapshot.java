package wakeline.hermes.health.evidence;

import java.time.Instant;

/**
 * What one visit to a home found.
 *
 * @param now by that machine's clock
 */
public record HomeSnapshot(Instant now, HomeRecords records, ProcessPresence presence, Tick tick) {

  /** What came of asking the gateway's loop itself. */
  public enum Tick {
    ANSWERED,
    /** Three times over. */
    SILENT,
    NOT_ASKED
  }
}
