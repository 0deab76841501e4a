package wakeline.link;

import java.time.Instant;

/** Records one line of the link's timeline. */
public record LinkEvent(Instant at, Kind kind, String text) {

  public enum Kind {
    HINT,
    PROBE,
    DIAL,
    CONNECTED,
    TROUBLE,
    RETRY
  }
}
