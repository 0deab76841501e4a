package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.health.guard.machine.RestartClaims;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.Restarter;
import wakeline.health.restart.TimedTask;

/**
 * The user's restarts, made known to every guard of the gateway, and theirs to the user. Two
 * restarts seconds apart can leave a gateway down. Claims that cannot be had never stop the user.
 */
public record SharedRestarts(TargetChecker checker) implements Restarter {
  @Override
  public RestartResult restart(ProcessInfo process) {
    RestartResult answer = checker.restarter().restart(process);
    if (!(answer instanceof RestartResult.Refused)) {
      TimedTask.run(() -> checker.claims().take(Duration.ZERO), _ -> Optional.empty());
    }
    return answer;
  }

  @Override
  public Optional<Duration> sinceLastRestart() {
    try {
      return RestartClaims.newestAge(checker.claims().ages());
    } catch (IOException unknown) {
      return Optional.empty();
    }
  }
}
