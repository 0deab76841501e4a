package wakeline.health;

import java.time.Duration;
import java.util.Optional;

/**
 * One thing that was seen, or could not be.
 *
 * @param source where, such as a file's name or a route
 * @param text a sentence for the user
 * @param age how old it was at the look, by the server's clock; empty if it bears no time
 */
public record Evidence(String source, String text, Optional<Duration> age) {

  public Evidence(String source, String text) {
    this(source, text, Optional.empty());
  }

  public Evidence(String source, String text, Duration age) {
    this(source, text, Optional.of(age));
  }
}
