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
 * @param runElsewhere what ran the gateway when it was last seen alive, if that was a container or
 *     a process manager; a dead gateway may leave no trace of either
 */
public record TargetState(
    CheckResult last,
    Instant at,
    int failures,
    int strikes,
    boolean escalated,
    Restarts restarts,
    Optional<String> runElsewhere) {

  /** The name of the one target that can be restarted. */
  public static final String GATEWAY = "gateway";

  static final TargetState NEW =
      new TargetState(CheckResult.OK, Instant.EPOCH, 0, 0, false, Restarts.NONE, Optional.empty());

  /**
   * The restarts so far.
   *
   * @param count since the gateway last stayed healthy
   */
  public record Restarts(int count, Optional<Instant> last, boolean gaveUp) {
    static final Restarts NONE = new Restarts(0, Optional.empty(), false);
  }

  public boolean ok() {
    return failures == 0;
  }

  /**
   * After a long time without checks, in which one outage may have ended and another begun. Old
   * strikes must not hasten a restart, nor an old alarm silence a new one.
   */
  TargetState afterLongGap() {
    return new TargetState(last, at, failures, 0, false, restarts, runElsewhere);
  }

  /** After a restart was tried, by this guard or another. */
  TargetState restarted(Instant when) {
    var more = new Restarts(restarts.count() + 1, Optional.of(when), false);
    return new TargetState(last, at, failures, strikes, escalated, more, runElsewhere);
  }

  TargetState withRunElsewhere(Optional<String> by) {
    return new TargetState(last, at, failures, strikes, escalated, restarts, by);
  }
}
