package wakeline.hermes.attach;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Controls;
import wakeline.health.supervisor.ServiceNames;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.HermesRest;
import wakeline.hermes.HermesService;
import wakeline.hermes.Json;
import wakeline.hermes.RestAnswer;
import wakeline.host.Site;
import wakeline.link.TroubleException;

/**
 * Hermes's own ways to restart.
 *
 * @param rest empty for a home that is reached through its files alone; getting it may block
 */
public record HermesControls(Optional<Supplier<HermesRest>> rest) implements Controls {
  private static final int CONFLICT = 409;

  @Override
  public ServiceNames names() {
    return HermesService.NAMES;
  }

  @Override
  public Optional<Answer> restartByProgram(Site site, Supervision found) {
    return ProgramRestart.of(site, found);
  }

  @Override
  public Answer restartByRoute(boolean interrupt) {
    if (rest.isEmpty()) {
      return new Answer.Refused(
          "No supervisor runs this gateway, and the hermes program was not found. Set %s to its full path."
              .formatted(LocalInstall.PROGRAM));
    }
    HermesRest server = rest.get().get();
    try {
      // A POST that fails may have arrived. If this fails, nothing has been sent.
      server.ask("GET", "/api/status", null).orThrow();
    } catch (TroubleException e) {
      return new Answer.Refused(e.trouble().sentence());
    }
    try {
      String route = "/api/gateway/restart" + (interrupt ? "?interrupt=true" : "");
      return read(server.ask("POST", route, null));
    } catch (TroubleException e) {
      return new Answer.Lost(e.trouble().sentence());
    }
  }

  /** {@code hermes gateway} has none in older releases, and names none in its files. */
  @Override
  public OptionalInt port(Site site) {
    return OptionalInt.empty();
  }

  @Override
  public boolean wasToldToStop(Site site) throws IOException {
    return PlannedStop.isLeftIn(site);
  }

  private static Answer read(RestAnswer answer) {
    if (answer.refusal().isEmpty()) {
      return new Answer.Taken("Asked the gateway to restart.");
    }
    String sentence = answer.refusal().get().sentence();
    if (answer.status() == CONFLICT) {
      return new Answer.Busy("A restart may cut off running work. " + sentence);
    }
    // A proxy gives a 5xx of its own when the restart has taken the server away.
    boolean byProxy = answer.status() >= 500 && Json.text(answer.json(), "detail").isEmpty();
    return byProxy ? new Answer.Lost(sentence) : new Answer.Refused(sentence);
  }
}
