package wakeline.health;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.External;

/**
 * What is known of the gateway's process, or of the last one. Times are by the server's clock.
 *
 * @param bootId differs for each start of the gateway; empty unless it is alive
 * @param since when it started, or, if it has ended, when it was last known to be alive
 * @param working whether an agent is at work, which a restart would cut off
 * @param stoppedOnPurpose whether a stop was requested, even if the process is frozen and has not
 *     exited
 * @param exitCode of the last process, while there is no new one
 * @param frozen whether it exists and would obey no request
 * @param externalSupervisor what runs it, if starting a gateway here would make a second one
 * @param neverStarted whether the evidence shows that this home has never had a process, and that
 *     nothing is set up to run one
 */
public record ProcessInfo(
    Optional<String> bootId,
    OptionalLong pid,
    Optional<Instant> since,
    Optional<Boolean> working,
    boolean stoppedOnPurpose,
    OptionalInt exitCode,
    boolean frozen,
    Optional<External> externalSupervisor,
    boolean neverStarted) {

  public static final ProcessInfo UNKNOWN = ended(Optional.empty(), false, OptionalInt.empty());

  public static final ProcessInfo NEVER_STARTED =
      new ProcessInfo(
          Optional.empty(),
          OptionalLong.empty(),
          Optional.empty(),
          Optional.empty(),
          true,
          OptionalInt.empty(),
          false,
          Optional.empty(),
          true);

  public static ProcessInfo alive(
      Optional<String> bootId,
      OptionalLong pid,
      Optional<Instant> since,
      Optional<Boolean> working) {
    return new ProcessInfo(
        bootId, pid, since, working, false, OptionalInt.empty(), false, Optional.empty(), false);
  }

  public static ProcessInfo ended(
      Optional<Instant> since, boolean onPurpose, OptionalInt exitCode) {
    return new ProcessInfo(
        Optional.empty(),
        OptionalLong.empty(),
        since,
        Optional.empty(),
        onPurpose,
        exitCode,
        false,
        Optional.empty(),
        false);
  }

  /** Returns whether this process is alive while the service has none, so is not the service's. */
  public boolean runsBeside(Supervision.SystemService service) {
    return pid.isPresent() && service.pid().isEmpty();
  }

  public ProcessInfo asStopping() {
    return new ProcessInfo(
        bootId, pid, since, working, true, exitCode, frozen, externalSupervisor, neverStarted);
  }

  public ProcessInfo asFrozen() {
    return new ProcessInfo(
        bootId,
        pid,
        since,
        working,
        stoppedOnPurpose,
        exitCode,
        true,
        externalSupervisor,
        neverStarted);
  }

  public ProcessInfo withExternalSupervisor(External by) {
    return new ProcessInfo(
        bootId, pid, since, working, stoppedOnPurpose, exitCode, frozen, Optional.of(by), false);
  }
}
