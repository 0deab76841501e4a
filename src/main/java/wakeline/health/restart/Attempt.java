package wakeline.health.restart;

import java.time.Duration;
import java.util.Optional;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.restart.RestartState.Phase;
import wakeline.loop.Durations;

/**
 * Judges a restart by what is seen afterwards, since a gateway answers "ok" regardless.
 *
 * @param before the look from just before the request
 */
record Attempt(Report before) {
  /** Outlasts the stop timeout of Hermes's unit, after which a frozen process is killed. */
  static final Duration PATIENCE = Duration.ofMinutes(5);

  /** The end, or empty while there is still hope. */
  Optional<RestartState> outcome(Report now, Duration waited) {
    Row gateway = now.row(Part.GATEWAY_LOOP);
    if (gateway.verdict() == Verdict.RUNNING && isNew(now, waited)) {
      return Optional.of(
          new RestartState(
              Phase.DONE, "The gateway has restarted, and the new process is healthy."));
    }
    if (gateway.verdict() == Verdict.MISCONFIGURED && !now.life().equals(before.life())) {
      return failed("The gateway could not start. " + gateway.summary());
    }
    if (!Durations.reached(waited, PATIENCE)) {
      return Optional.empty();
    }
    String after = " after " + Durations.format(PATIENCE) + ". ";
    if (gateway.isBlind()) {
      return failed("The gateway has not been seen" + after + gateway.summary());
    }
    if (isNew(now, waited)) {
      return failed("The new process is not healthy" + after + gateway.summary());
    }
    if (now.life().bootId().isPresent()) {
      return failed("The old process is still there" + after + "Nothing was restarted.");
    }
    return failed("No new process has been seen" + after + gateway.summary());
  }

  private boolean isNew(Report now, Duration waited) {
    Life life = now.life();
    if (life.bootId().isEmpty()) {
      return false;
    }
    if (before.life().bootId().isPresent()) {
      return !life.bootId().equals(before.life().bootId());
    }
    // With no old process to compare it with, it must be younger than the request.
    return life.since()
        .map(start -> Durations.reached(waited, Duration.between(start, now.serverTime())))
        .orElse(!before.row(Part.GATEWAY_LOOP).isBlind());
  }

  private static Optional<RestartState> failed(String sentence) {
    return Optional.of(new RestartState(Phase.FAILED, sentence));
  }
}
