package wakeline.watchdog.pending;

import java.time.Instant;
import java.util.Optional;

/** What one check shows of a process. */
public sealed interface BootState {

  /** It may or may not be running. */
  record Unseen() implements BootState {}

  /** It is known not to be running. */
  record Down() implements BootState {}

  /**
   * It is running.
   *
   * @param id differs for each start
   * @param since is by this computer's clock
   */
  record Alive(String id, Optional<Instant> since) implements BootState {}
}
