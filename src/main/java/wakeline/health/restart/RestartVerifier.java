package wakeline.health.restart;

import java.time.Duration;
import java.util.Optional;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartState.Phase;
import wakeline.loop.Durations;

/**
 * Verifies a restart by later reports, since a gateway answers "ok" whatever happens.
 *
 * @param before the report from just before the request
 */
record RestartVerifier(HealthReport before) {
  /** This outlasts the stop timeout of Hermes's unit, after which a frozen process is killed. */
  static final Duration TIMEOUT = Duration.ofMinutes(5);

  /** Returns the final state, or nothing while the restart may still succeed. */
  Optional<RestartState> verify(HealthReport now, Duration waited) {
    ComponentStatus gateway = now.gateway();
    if (gateway.level() == HealthLevel.RUNNING && isNew(now, waited)) {
      return Optional.of(
          new RestartState(
              Phase.DONE, "The gateway service has restarted, and the new process is healthy."));
    }
    if (gateway.level() == HealthLevel.MISCONFIGURED && !now.process().equals(before.process())) {
      return failed("The gateway service could not start. " + gateway.summary());
    }
    if (!Durations.reached(waited, TIMEOUT)) {
      return Optional.empty();
    }
    String after = " after " + Durations.format(TIMEOUT) + ". ";
    if (gateway.isBlind()) {
      return failed("The gateway service has not been seen" + after + gateway.summary());
    }
    if (isNew(now, waited)) {
      return failed("The new process is not healthy" + after + gateway.summary());
    }
    if (now.process().bootId().isPresent()) {
      return failed("The old process is still there" + after + "Nothing was restarted.");
    }
    return failed("No new process has been seen" + after + gateway.summary());
  }

  private boolean isNew(HealthReport now, Duration waited) {
    ProcessInfo process = now.process();
    if (process.bootId().isEmpty()) {
      return false;
    }
    if (before.process().bootId().isPresent()) {
      return !process.bootId().equals(before.process().bootId());
    }
    // With no old process to compare it with, the new one must be younger than the request.
    return process
        .since()
        .map(start -> Durations.reached(waited, Duration.between(start, now.serverTime())))
        .orElse(!before.gateway().isBlind());
  }

  private static Optional<RestartState> failed(String message) {
    return Optional.of(new RestartState(Phase.FAILED, message));
  }
}
