package wakeline.hermes.restart;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.restart.RestartResult;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.discovery.HermesProgram;
import wakeline.hermes.discovery.LocalInstall;
import wakeline.hermes.discovery.RemoteInstall;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.Errors;

/** Has the {@code hermes} program restart the gateway of one home. */
final class ProgramRestart {

  /**
   * Without a supervisor the program becomes the gateway, so it must outlive Wakeline's session and
   * process group. It must not inherit Wakeline's systemd unit, nor follow {@code hermes profile
   * use} to another home.
   *
   * <p>Where one gateway serves every profile, a profile's own gateway exits with 78 before it
   * writes a record. The script then starts the root's gateway, without replacing any.
   */
  private static final ShellScript LAUNCH =
      new ShellScript(
          """
          export HERMES_HOME="$1"; program=$2; shift 2
          unset WAKELINE_TOKEN INVOCATION_ID JOURNAL_STREAM NOTIFY_SOCKET XPC_SERVICE_NAME
          [ ! -e "$HERMES_HOME/active_profile" ] || set -- -p default "$@"
          log=$HERMES_HOME/logs/gateway-restart.log
          part said
          if [ ! -O "$HERMES_HOME" ]; then
            echo "$HERMES_HOME is missing, or belongs to another user."
          elif mkdir -p "${log%/*}" && touch "$log" && cd "$HERMES_HOME"; then
            set -- "$program" "$@"
            root=${HERMES_HOME%/profiles/*}
            if [ "$root/profiles" = "${HERMES_HOME%/*}" ] && [ ! -e gateway_state.json ]; then
              set -- sh -c '"$@"; [ $? = 78 ] && [ ! -e gateway_state.json ] &&
                HERMES_HOME=$0 exec "$1" -p default gateway run' "$root" "$@"
            fi
            if command -v setsid >/dev/null; then set -- setsid "$@"
            else set -m; set -- nohup "$@"; fi
            "$@" </dev/null >>"$log" 2>&1 &
            part launched
          fi
          """);

  private ProgramRestart() {}

  /** Blocks until the program is launched. Returns nothing if there is no program. */
  static Optional<RestartResult> restart(GatewayHome home, Supervision found) {
    try {
      if (home.host() instanceof LocalHost here) {
        return new LocalInstall(here, "")
            .program()
            .map(
                it ->
                    here.isWindows()
                        ? onWindows(it, home.directory(), command(found))
                        : launch(it.host(), it.path(), home.directory(), command(found)));
      }
      return RemoteInstall.findProgram(home.host())
          .map(path -> launch(home.host(), path, home.directory(), command(found)));
    } catch (IOException unreachable) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of(new RestartResult.Refused("The restart was abandoned."));
    }
  }

  /**
   * {@code gateway restart} picks a unit by its name alone and sweeps the process table, so it can
   * hit the gateway of another home. It is only for a supervisor that is known to be this home's;
   * {@code --replace} ends just the process that this home's files name.
   */
  private static List<String> command(Supervision found) {
    return found instanceof Supervision.External
        ? List.of("gateway", "restart")
        : List.of("gateway", "run", "--replace");
  }

  private static RestartResult launch(
      Host host, String program, String home, List<String> command) {
    var arguments = new ArrayList<>(List.of(home, program));
    arguments.addAll(command);
    try {
      ShellScript.Output output = LAUNCH.run(host, arguments);
      return output.has("launched")
          ? accepted(command)
          : new RestartResult.Refused(output.text("said"));
    } catch (IOException e) {
      return new RestartResult.MayHaveArrived(Errors.message(e));
    }
  }

  /** A process on Windows outlives its parent by itself. */
  private static RestartResult onWindows(HermesProgram program, String home, List<String> command) {
    var argv = new ArrayList<>(List.of(program.path()));
    if (Files.exists(Path.of(home, "active_profile"))) {
      argv.addAll(List.of("-p", "default"));
    }
    argv.addAll(command);
    ProcessBuilder launch = program.host().command(argv);
    launch.environment().put("HERMES_HOME", home);
    launch.environment().remove("WAKELINE_TOKEN");
    try {
      launch.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
      return accepted(command);
    } catch (IOException e) {
      return new RestartResult.Refused(Errors.message(e));
    }
  }

  private static RestartResult accepted(List<String> command) {
    return new RestartResult.Accepted("Wakeline ran “hermes " + String.join(" ", command) + "”.");
  }
}
