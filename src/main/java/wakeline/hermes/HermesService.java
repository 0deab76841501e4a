package wakeline.hermes;

import java.util.List;
import wakeline.health.supervisor.ServiceNames;

/** What {@code hermes gateway install} leaves with systemd or launchd. */
public final class HermesService {
  /** A profile adds its name to these, and any other home a hash. */
  public static final ServiceNames NAMES =
      new ServiceNames(List.of("hermes"), List.of("ai.hermes.gateway"), "HERMES_HOME", ".hermes");

  private HermesService() {}
}
