package wakeline.health.restart;

import java.time.Duration;
import java.util.Optional;
import wakeline.health.Life;

/** Sends one request for a restart, by the best way that there is. */
@FunctionalInterface
public interface Restarter {

  /**
   * Blocks until the request is answered, not until the gateway is back.
   *
   * @param life what a look has just shown of the gateway's process
   */
  Answer ask(Life life);

  /** How long ago anybody last asked for one, if that is known. Blocks. */
  default Optional<Duration> sinceLast() {
    return Optional.empty();
  }
}
