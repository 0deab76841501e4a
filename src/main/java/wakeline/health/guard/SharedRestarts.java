package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.Life;
import wakeline.health.guard.machine.Claims;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Errand;
import wakeline.health.restart.Restarter;

/**
 * The user's restarts, made known to every guard of the gateway, and theirs to the user. Two
 * restarts seconds apart can leave a gateway down. Claims that cannot be had never stop the user.
 */
public record SharedRestarts(Ward ward) implements Restarter {
  @Override
  public Answer ask(Life life) {
    Answer answer = ward.operator().ask(life);
    if (!(answer instanceof Answer.Refused)) {
      Errand.run(() -> ward.claims().take(Duration.ZERO), _ -> Optional.empty());
    }
    return answer;
  }

  @Override
  public Optional<Duration> sinceLast() {
    try {
      return Claims.newestAge(ward.claims().ages());
    } catch (IOException unknown) {
      return Optional.empty();
    }
  }
}
