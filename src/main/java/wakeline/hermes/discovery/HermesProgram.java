package wakeline.hermes.discovery;

import static wakeline.hermes.discovery.BackendLocator.failure;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import wakeline.host.Host;
import wakeline.host.HostProcess;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;

/** The {@code hermes} program on some machine, always run in one named profile. */
public record HermesProgram(Host host, String path, String profile) {
  /** The first run after an update can take most of a minute. */
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(90);

  /**
   * The profile to name on every command. Left out, Hermes would follow {@code hermes profile use},
   * and the connection's chats would move with it.
   *
   * @param home {@code HERMES_HOME}, which may itself be a profile's folder
   */
  static String profile(String chosen, String home) throws ConnectFailureException {
    String name = chosen;
    if (name.isEmpty()) {
      String own = home.replaceFirst("^.*[/\\\\]profiles[/\\\\]([^/\\\\]+)[/\\\\]?$", "$1");
      name = own.equals(home) ? "default" : own;
    }
    if (!name.matches("[a-z0-9][a-z0-9_-]{0,63}")) {
      throw failure(
          "\"%s\" is not a Hermes profile name. Those have lower-case letters, digits, - and _."
              .formatted(name));
    }
    return name;
  }

  ProcessBuilder command(String... arguments) {
    var argv = new ArrayList<>(List.of(path, "-p", profile));
    argv.addAll(List.of(arguments));
    return host.command(argv);
  }

  static HostProcess start(ProcessBuilder command) throws ConnectFailureException {
    try {
      return HostProcess.start(command);
    } catch (IOException e) {
      throw failure(Errors.message(e));
    }
  }

  /** The first JSON object that a command prints, or nothing if it ends without one. */
  static Optional<JsonNode> awaitJson(HostProcess process)
      throws ConnectFailureException, InterruptedException {
    try {
      return process.await(ProgramOutput::object, COMMAND_TIMEOUT);
    } catch (TimeoutException e) {
      throw failure(
          "The hermes command did not answer within " + COMMAND_TIMEOUT.toSeconds() + " s.");
    }
  }
}
