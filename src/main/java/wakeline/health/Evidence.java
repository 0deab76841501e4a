package wakeline.health;

import java.time.Duration;
import java.util.Optional;

/**
 * One thing that a check saw, or could not see.
 *
 * @param source where, such as a file's name or a route
 * @param age how old it was at the check, by the server's clock, if it is dated
 */
public record Evidence(String source, String text, Optional<Duration> age) {

  public Evidence(String source, String text) {
    this(source, text, Optional.empty());
  }

  public Evidence(String source, String text, Duration age) {
    this(source, text, Optional.of(age));
  }
}
