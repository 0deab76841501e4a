package wakeline.health.supervisor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import wakeline.health.supervisor.Supervision.State;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.host.ShellScript;
import wakeline.io.Errors;

/** Finds and reads the systemd or launchd service of one home. */
public final class ServiceManager {
  private static final ShellScript FIND = new ShellScript(Systemd.FIND + Launchd.FIND);

  private final GatewayHome home;
  private final ServiceNames names;

  public ServiceManager(GatewayHome home, ServiceNames names) {
    this.home = home;
    this.names = names;
  }

  /** Blocks for one command on the gateway's machine, and one more for each service in doubt. */
  public Supervision find() {
    if (home.host().isWindows()) {
      return new Supervision.None("Wakeline does not read Windows's scheduled tasks.");
    }
    try {
      ShellScript.Output output =
          FIND.run(
              home.host(),
              List.of(
                  home.directory(),
                  String.join(" ", names.units()),
                  String.join(" ", names.labels()),
                  names.homeVariable()));
      var ours = new ArrayList<>(Systemd.services(output, home, names));
      ours.addAll(Launchd.services(output, home, names));
      return ours.isEmpty() ? Systemd.withoutUnit(output) : choose(ours);
    } catch (IOException e) {
      return new Supervision.Unknown(Errors.message(e));
    }
  }

  /** Prefers the service that has a process, and then the user's, as the gateway's program does. */
  private static Supervision choose(List<SystemService> ours) {
    List<SystemService> live = ours.stream().filter(it -> it.pid().isPresent()).toList();
    if (live.size() > 1) {
      return new Supervision.Unknown(
          "Several services are running for this home: "
              + live.stream().map(it -> it.service().file()).collect(Collectors.joining(", "))
              + ".");
    }
    return live.stream()
        .findFirst()
        .or(() -> ours.stream().filter(it -> it.state() != State.STOPPED).findFirst())
        .orElse(ours.getFirst());
  }
}
