package wakeline.hermes.discovery;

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
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/** Runs the {@code hermes} program on some machine, always in one named profile. */
public record HermesProgram(Host host, String path, String profile) {
  /** The first run after an update can take most of a minute. */
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(90);

  /**
   * Returns the profile to name on every command. Without one, Hermes would follow {@code hermes
   * profile use}, and the connection's chats would move with it.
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
      throw new ConnectFailureException(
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
      throw new ConnectFailureException(Errors.message(e));
    }
  }

  /** Returns the first JSON object that the named gateway command prints. */
  static JsonNode requireJson(HostProcess process, String name)
      throws ConnectFailureException, InterruptedException {
    Optional<JsonNode> output = awaitJson(process);
    if (output.isEmpty()) {
      throw new ConnectFailureException(
          "hermes gateway " + name + " failed. " + ProgramOutput.quoteEnd(process.errors()));
    }
    return output.get();
  }

  /** Returns the first JSON object that a command prints, or nothing if it ends without one. */
  static Optional<JsonNode> awaitJson(HostProcess process)
      throws ConnectFailureException, InterruptedException {
    try {
      return process.await(
          line -> Optional.of(Json.parse(line)).filter(JsonNode::isObject), COMMAND_TIMEOUT);
    } catch (TimeoutException e) {
      throw new ConnectFailureException(
          "The hermes command did not answer within " + COMMAND_TIMEOUT.toSeconds() + " s.");
    }
  }
}
