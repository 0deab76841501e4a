package wakeline.hermes.restart;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.Supervision.External;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.home.ServingGateway;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * Finds why a server's restart command would act on another gateway, or start a second one. Every
 * call blocks.
 *
 * @param status the server's answer for the gateway's profile
 * @param state the gateway's state file
 */
record RestartObstacles(
    ServerFiles files, ServingGateway gateway, JsonNode status, JsonNode state) {

  /** Hermes looks for these service files in this order. A profile's name replaces the %s. */
  private static final List<String> SERVICE_FILES =
      List.of(
          "~/.config/systemd/user/hermes-gateway%s.service",
          "/etc/systemd/system/hermes-gateway%s.service",
          "~/Library/LaunchAgents/ai.hermes.gateway%s.plist");

  private static final List<Pattern> HOME_IN_SERVICE =
      List.of(
          Pattern.compile("(?m)^Environment=.*\"HERMES_HOME=([^\"\\n]+)"),
          Pattern.compile("(?m)^Environment=.*HERMES_HOME=\"?([^\"\\s]+)"),
          Pattern.compile("<key>HERMES_HOME</key>\\s*<string>([^<]+)"));

  /** Returns the first obstacle, as a message that tells the user what to do. */
  Optional<String> first(ProcessInfo process) throws ConnectFailureException {
    if (gateway.isRootBehindActiveProfile() && !isRecent()) {
      return Optional.of(
          "This Hermes would restart the gateway service of its active profile, %s, instead. On the gateway's machine, run “%s gateway restart”."
              .formatted(gateway.active(), gateway.command()));
    }
    // In Hermes's own image, the command hands the restart to s6.
    if (files.text("/run/service/gateway-" + gateway.owner() + "/run").isPresent()) {
      return Optional.empty();
    }
    Optional<String> secondGateway = secondGateway(process);
    return secondGateway.isPresent() ? secondGateway : otherHomesService();
  }

  private Optional<String> secondGateway(ProcessInfo process) throws ConnectFailureException {
    if (process
        .externalSupervisor()
        .filter(it -> it.restartBy() == External.RestartBy.NONE)
        .isPresent()) {
      return process.externalSupervisor().map(External::refusal);
    }
    boolean running = status.path("gateway_running").asBoolean();
    JsonNode argv = state.path("argv");
    String program = argv.path(0).asText();
    boolean unseen =
        !running
            && (process.pid().isPresent()
                || (program.startsWith("/") && ServerFiles.isMissing(files.read(program))));
    if (unseen || state.path("pid").asLong() == 1) {
      return Optional.of(
          "The gateway service seems to belong to a container that the chat server cannot restart. Restart that container on its host, or else start the gateway service by hand.");
    }
    boolean external =
        argv.valueStream().anyMatch(it -> it.asText().equals("--external-supervisor"));
    return external && !(isRecent() && running) && !hasOwnLaunchdJob()
        ? Optional.of(
            "A process manager runs the gateway service. Restart it through that program.")
        : Optional.empty();
  }

  /** The launchd job that Hermes installs passes {@code --external-supervisor} too. */
  private boolean hasOwnLaunchdJob() throws ConnectFailureException {
    String job = files.text(SERVICE_FILES.getLast().formatted(serviceSuffix())).orElse("");
    Optional<String> home = homeIn(job);
    return job.contains("--external-supervisor") && home.isPresent() && isOwn(home.get());
  }

  /** Hermes picks a service by its name alone, and several roots can give the same name. */
  private Optional<String> otherHomesService() throws ConnectFailureException {
    boolean root = gateway.owner().equals("default");
    boolean nameIsUnique = root && isRecent() && !gateway.folder().endsWith("/.hermes");
    if (gateway.folder().isEmpty() || nameIsUnique) {
      return Optional.empty();
    }
    Optional<String> home = serviceHome();
    return home.isEmpty() || isOwn(home.get())
        ? Optional.empty()
        : Optional.of(
            "Hermes would restart the service of another home, %s, instead. Add an SSH address to the connection, or restart this gateway service on its machine in the way that it was started."
                .formatted(home.get()));
  }

  private Optional<String> serviceHome() throws ConnectFailureException {
    for (String file : SERVICE_FILES) {
      Optional<String> service = files.text(file.formatted(serviceSuffix()));
      if (service.isPresent()) {
        return homeIn(service.get());
      }
    }
    return Optional.empty();
  }

  private String serviceSuffix() {
    return gateway.owner().equals("default") ? "" : "-" + gateway.owner();
  }

  private static Optional<String> homeIn(String service) {
    return HOME_IN_SERVICE.stream()
        .map(pattern -> pattern.matcher(service))
        .filter(Matcher::find)
        .map(found -> found.group(1).replaceFirst("^%h", "~"))
        .findFirst();
  }

  /** A profile's service may name the root, and the profile in its command. */
  private boolean isOwn(String home) throws ConnectFailureException {
    if (home.equals(gateway.folder()) || gateway.folder().startsWith(home + "/profiles/")) {
      return true;
    }
    String own = realStateFile(gateway.folder());
    return !own.isEmpty() && own.equals(realStateFile(home));
  }

  /** The server resolves links and the tilde only for a file that exists. */
  private String realStateFile(String home) throws ConnectFailureException {
    return Json.text(files.read(home + "/gateway_state.json").json(), "path");
  }

  private boolean isRecent() {
    return ServerFiles.servesEveryProfile(status);
  }
}
