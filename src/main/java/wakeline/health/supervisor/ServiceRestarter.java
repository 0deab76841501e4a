package wakeline.health.supervisor;

import java.io.IOException;
import java.util.List;
import wakeline.host.Host;
import wakeline.host.ShellScript;

/** Asks systemd or launchd to restart a service. */
public final class ServiceRestarter {
  /** A unit at its start limit refuses even a manual restart until it has been reset. */
  private static final ShellScript SYSTEMD =
      new ShellScript(
          Systemd.PRELUDE
              + """
          scope=$1 verb=$2 unit=$3
          ask() {
            [ $verb = try-restart ] ||
              "$@" systemctl --$scope --no-ask-password reset-failed -- "$unit" 2>/dev/null
            "$@" systemctl --$scope --no-ask-password --no-block $verb -- "$unit"
          }
          part said
          if ask || { [ $scope = system ] && command -v sudo >/dev/null && ask sudo -n; }; then
            part accepted
          fi
          """);

  /** A stop unloads the job, and {@code kickstart} works only on a loaded job. */
  private static final ShellScript LAUNCHD =
      new ShellScript(
          """
          part said
          target=
          for domain in user gui; do
            if launchctl print "$domain/$(id -u)/$1" >/dev/null 2>&1; then target=$domain; fi
          done
          if [ -n "$target" ]; then
            launchctl kickstart -k "$target/$(id -u)/$1"
          elif [ "$3" = RUNNING ]; then
            echo "It has just been stopped."; false
          else
            launchctl bootstrap "gui/$(id -u)" "$2" || launchctl bootstrap "user/$(id -u)" "$2"
          fi && part accepted
          """);

  private ServiceRestarter() {}

  /**
   * Blocks until the request is answered, not until the service is back. A service that was running
   * when it was found, and has been stopped since, stays stopped.
   *
   * @throws RestartRefusedException if the service manager refused, so that nothing will happen
   * @throws IOException if no response came, so that the restart may or may not happen
   */
  public static void restart(Host host, Supervision.SystemService found) throws IOException {
    Service service = found.service();
    String verb = found.state() == Supervision.State.RUNNING ? "try-restart" : "restart";
    ShellScript.Output output =
        switch (service.kind()) {
          case SYSTEMD_USER, SYSTEMD_SYSTEM ->
              SYSTEMD.run(host, List.of(Systemd.scope(service.kind()), verb, service.name()));
          case LAUNCHD ->
              LAUNCHD.run(host, List.of(service.name(), service.file(), found.state().name()));
        };
    if (!output.has("accepted")) {
      throw new RestartRefusedException(
          "%s refused to restart %s. %s"
              .formatted(service.kind().managerName(), service.name(), output.text("said"))
              .strip());
    }
  }
}
