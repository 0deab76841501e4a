package wakeline.health.guard;

import java.time.Instant;
import java.util.Optional;

/**
 * All that the guard remembers of one target.
 *
 * @param at when it was last checked
 * @param failures failed checks in a row, of any kind
 * @param strikes those of them that saw it dead or frozen
 * @param escalated whether the alarm for this outage has been raised
 * @param externalSupervisor what ran the gateway when it was last seen alive, if that was a
 *     container or a process manager; a dead gateway may leave no trace of either
 */
public record TargetState(
    CheckResult last,
    Instant at,
    int failures,
    int strikes,
    boolean escalated,
    Restarts restarts,
    Optional<String> externalSupervisor) {

  /** The name of the one target that can be restarted. */
  public static final String GATEWAY = "gateway";

  static final TargetState NEW =
      new TargetState(CheckResult.OK, Instant.EPOCH, 0, 0, false, Restarts.NONE, Optional.empty());

  public record Restarts(int count, Optional<Instant> last, boolean gaveUp) {
    static final Restarts NONE = new Restarts(0, Optional.empty(), false);
  }

  public boolean ok() {
    return failures == 0;
  }

  TargetState with(Restarts restarts, Optional<String> externalSupervisor) {
    return new TargetState(last, at, failures, strikes, escalated, restarts, externalSupervisor);
  }
}
