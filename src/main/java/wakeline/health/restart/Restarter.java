package wakeline.health.restart;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.ProcessInfo;

/** Sends one request for a restart, by the best way that there is. */
@FunctionalInterface
public interface Restarter {

  /**
   * Blocks until the request is answered, not until the gateway is back.
   *
   * @param process what a look has just shown of the gateway's process
   */
  RestartResult restart(ProcessInfo process);

  /** How long ago anybody last asked for one, if that is known. Blocks. */
  default Optional<Duration> sinceLastRestart() throws IOException {
    return Optional.empty();
  }
}
