package wakeline.health.restart;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.ProcessInfo;

/** Sends one request for a restart. */
@FunctionalInterface
public interface Restarter {

  /** Blocks until the request is answered, not until the gateway is back. */
  RestartResult restart(ProcessInfo process);

  /** Returns how long ago anybody last asked for a restart, if that is known. It blocks. */
  default Optional<Duration> sinceLastRestart() throws IOException {
    return Optional.empty();
  }
}
