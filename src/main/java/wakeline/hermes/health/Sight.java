package wakeline.hermes.health;

import java.time.Instant;

/**
 * What one visit to a home found.
 *
 * @param now by that machine's clock
 */
record Sight(Instant now, Records records, Presence presence, Tick tick) {

  /** What came of asking the gateway's loop itself. */
  enum Tick {
    ANSWERED,
    /** Three times over. */
    SILENT,
    NOT_ASKED
  }
}
