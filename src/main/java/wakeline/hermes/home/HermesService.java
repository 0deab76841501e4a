package wakeline.hermes.home;

import static wakeline.host.SshTarget.quote;

import java.util.List;
import wakeline.health.checkup.SupervisorSupport;
import wakeline.health.supervisor.ServiceNames;

/** The names and commands of the service that {@code hermes gateway install} sets up. */
public final class HermesService {
  /** A profile adds its name to these, and any other home adds a hash. */
  public static final ServiceNames NAMES =
      new ServiceNames(List.of("hermes"), List.of("ai.hermes.gateway"), "HERMES_HOME", ".hermes");

  private HermesService() {}

  /**
   * Returns the commands that the check-up offers.
   *
   * @param home the gateway's, or empty if it is not known
   * @param profile empty for the gateway's own
   */
  public static SupervisorSupport supervisorSupport(String home, String profile) {
    String hermes = command(home, profile);
    return new SupervisorSupport(
        hermes + " gateway install",
        true,
        hermes + " config set gateway.systemd_watchdog_seconds 120\n" + hermes + " gateway restart",
        "wakeline guard --restart --home " + (home.isEmpty() ? "~/.hermes" : quote(home)),
        id -> hermes + " cron pause " + quote(id));
  }

  /**
   * Returns how to type {@code hermes} so that it acts on this home and not on the usual one.
   *
   * @param home empty if it is not known
   * @param profile empty for the gateway's own
   */
  static String command(String home, String profile) {
    String root = profile.isEmpty() ? home : home.replaceFirst("/profiles/[^/]+$", "");
    boolean usual = !root.startsWith("/") || root.endsWith("/" + NAMES.defaultHome());
    return (usual ? "" : NAMES.homeVariable() + "=" + quote(root) + " ")
        + (profile.isEmpty() ? "hermes" : "hermes -p " + quote(profile));
  }
}
