package wakeline.hermes.home;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.ServiceManager;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.External;
import wakeline.health.supervisor.Supervision.External.RestartBy;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.Errors;

/**
 * Finds whatever runs the gateway of a Hermes home: a systemd or launchd service, a container, s6,
 * another process manager, or a scheduled task.
 */
public final class SupervisorFinder {
  /**
   * The process is known by its pid and its start together. A gateway in a container records the
   * pid that it has there, and a program that may exist only there.
   */
  private static final ShellScript FIND =
      new ShellScript(
          """
          home=$1
          state=$(head -c 262144 "$home/gateway_state.json" 2>/dev/null | tr -d '\\n')
          number() {
            printf '%s\\n' "$state" | tr ',{' '\\n\\n' |
              sed -n "s/^ *\\"$1\\" *: *\\([0-9][0-9]*\\).*/\\1/p" | head -n 1
          }
          field() { sed 's/.*) //' "$1/stat" 2>/dev/null | cut -d' ' -f"$2"; }
          words() { tr '\\000' "$2" <"$1"; } 2>/dev/null
          pid=$(number pid) start=$(number start_time) found=
          if [ -n "$pid" ] && [ -n "$start" ]; then
            for status in $(grep -l "^NSpid:.*[[:space:]]$pid\\$" /proc/[0-9]*/status 2>/dev/null); do
              [ "$(field "${status%/*}" 20)" != "$start" ] || found=${status%/*}
            done
          fi
          if [ "$(cat /proc/1/comm 2>/dev/null)" = s6-svscan ] && [ -d /run/s6/basedir ]; then
            part s6
            own=${HERMES_HOME:-/opt/data}
            if [ "${home%/profiles/*}" -ef "${own%/profiles/*}" ]; then part s6-home; fi
          fi
          if [ -n "$found" ]; then
            parent=/proc/$(field "$found" 2)
            part parent; cat "$parent/comm" 2>/dev/null
            [ "$found" = "/proc/$pid" ] || part container
            part id; grep -oE '[0-9a-f]{64}' "$found/cgroup" 2>/dev/null | head -n 1 | cut -c1-12
            if grep -q '^NSpid:.*[[:space:]]1$' "$parent/status" 2>/dev/null &&
              words "$parent/cmdline" ' ' | grep -q 'gateway run'; then part main; fi
            if words "$found/environ" '\\n' |
              grep -qiE '^HERMES_GATEWAY_EXTERNAL_SUPERVISOR=(1|true|yes|on)$'; then part external; fi
          elif [ -n "$pid" ]; then
            program=$(printf '%s\\n' "$state" | sed -n 's|.*"argv" *: *\\[ *"\\(/[^"\\\\]*\\)".*|\\1|p')
            if [ -n "$program" ] && [ ! -e "$program" ] && [ -O "$home" ]; then
              part foreign; printf '%s\\n' "$program"
            fi
          fi
          if [ -n "$found" ] || { [ ! -d /proc/self ] && ps -p "$pid" >/dev/null 2>&1; }; then part alive; fi
          [ "$pid" != 1 ] || part main
          case $state in *'"--external-supervisor"'*) part external ;; esac
          """);

  private static final List<String> PROCESS_MANAGERS =
      List.of("s6-supervise", "runsv", "supervise", "supervisord", "PM2");

  private SupervisorFinder() {}

  /**
   * This blocks. A service without a process does not outrank something else that runs the gateway.
   */
  public static Supervision find(GatewayHome home) {
    if (home.host() instanceof LocalHost here && here.isWindows()) {
      return ScheduledTask.find(here, home.directory());
    }
    Supervision service = new ServiceManager(home, HermesService.NAMES).find();
    Optional<SystemService> managed = service.asService();
    if (managed.filter(it -> it.pid().isPresent()).isPresent()) {
      return service;
    }
    try {
      ShellScript.Output output = FIND.run(home.host(), List.of(home.directory()));
      if (output.has("alive") || managed.isEmpty()) {
        return other(output, output.has("external")).orElse(service);
      }
      if (managed.get().state() != Supervision.State.STOPPED) {
        return service;
      }
      // Hermes's own launchd job passes --external-supervisor, so the flag proves nothing there.
      boolean launchd = managed.get().service().kind() == Service.Kind.LAUNCHD;
      return other(output, output.has("external") && !launchd).orElse(service);
    } catch (IOException e) {
      return new Supervision.Unknown(Errors.message(e));
    }
  }

  private static Optional<Supervision> other(ShellScript.Output output, boolean external) {
    String container = output.text("id").isEmpty() ? "CONTAINER" : output.text("id");
    String restartContainer =
        "Restart its container on the host, as with “docker restart %s”.".formatted(container);
    Optional<String> manager =
        PROCESS_MANAGERS.stream().filter(output.text("parent")::startsWith).findFirst();
    if (output.has("s6-home")) {
      return found(
          "s6 runs the gateway service in this container.", restartContainer, RestartBy.PROGRAM);
    }
    if (output.has("s6")) {
      return found(
          "This container's s6 runs the gateway service of another home, and would apply any start to that one.",
          "Restart this gateway service in the way that it was started.",
          RestartBy.NONE);
    }
    if (output.has("main")) {
      return found(
          "The gateway service is a container's main process.", restartContainer, RestartBy.NONE);
    }
    if (manager.isPresent() || external) {
      return found(
          manager.orElse("A process manager") + " runs the gateway service.",
          output.has("container") ? restartContainer : "Restart it through that program.",
          RestartBy.NONE);
    }
    if (output.has("container")) {
      return found(
          "The gateway service runs in a container.",
          "Start or restart it inside that container. If the container does that by itself, run “docker restart %s” on the host."
              .formatted(container),
          RestartBy.SERVER);
    }
    if (output.has("foreign")) {
      return found(
          "The last gateway service was started from %s, which is not on this machine, so it may belong to a container."
              .formatted(output.text("foreign").replaceAll("\\p{Cc}", "")),
          "Start that container, or else start the gateway service by hand.",
          RestartBy.SERVER);
    }
    return Optional.empty();
  }

  private static Optional<Supervision> found(String message, String advice, RestartBy restartBy) {
    return Optional.of(new External(message, advice, restartBy));
  }
}
