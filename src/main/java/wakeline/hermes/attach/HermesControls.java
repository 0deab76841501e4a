package wakeline.hermes.attach;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import wakeline.health.Life;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Controls;
import wakeline.health.supervisor.ServiceNames;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.HermesRest;
import wakeline.hermes.HermesService;
import wakeline.hermes.home.GatewayHome;
import wakeline.hermes.home.HermesSupervisors;
import wakeline.host.Site;

/**
 * Hermes's own ways to restart.
 *
 * @param rest empty for a home that is reached through its files alone; getting it may block
 */
public record HermesControls(Optional<Supplier<HermesRest>> rest) implements Controls {

  @Override
  public ServiceNames names() {
    return HermesService.NAMES;
  }

  @Override
  public Site gatewayHome(Site selected) throws IOException {
    return GatewayHome.find(selected).site();
  }

  @Override
  public Supervision supervision(Site site) {
    return HermesSupervisors.look(site);
  }

  @Override
  public Optional<Answer> restartByProgram(Site site, Supervision found) {
    return ProgramRestart.of(site, found);
  }

  @Override
  public Answer restartByRoute(Life life) {
    if (rest.isPresent()) {
      return RouteRestart.begin(rest.get().get(), life);
    }
    return new Answer.Refused(
        life.runElsewhere()
            .map(Supervision.Other::refusal)
            .orElse(
                "The hermes program was not found. Set %s to its full path."
                    .formatted(LocalInstall.PROGRAM)));
  }

  /** {@code hermes gateway} has none in older releases, and names none in its files. */
  @Override
  public OptionalInt port(Site site) {
    return OptionalInt.empty();
  }
}
