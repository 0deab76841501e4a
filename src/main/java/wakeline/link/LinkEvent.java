package wakeline.link;

import java.time.Instant;

/** One line of the link's timeline: what happened, and why. */
public record LinkEvent(Instant at, Kind kind, String text) {

  /** What sort of thing happened. */
  public enum Kind {
    HINT,
    PROBE,
    DIAL,
    CONNECTED,
    TROUBLE,
    RETRY
  }
}
