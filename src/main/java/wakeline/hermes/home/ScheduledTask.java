package wakeline.hermes.home;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.External;
import wakeline.health.supervisor.Supervision.External.RestartBy;
import wakeline.host.CommandResult;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;

/**
 * Finds the Windows task that {@code hermes gateway install} sets up. Hermes keeps the task's
 * script in the home and names it after the task. Two homes can share that name, so the task must
 * also lead back to this home.
 */
final class ScheduledTask {
  private static final String SCRIPTS = "gateway-service";
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private ScheduledTask() {}

  static Supervision find(LocalHost here, String home) {
    Path scripts = Path.of(home, SCRIPTS).normalize();
    try {
      Optional<String> name = taskName(scripts);
      if (name.isEmpty()) {
        return new Supervision.None("No scheduled task runs the gateway service of this home.");
      }
      Path schtasks =
          here.program("schtasks")
              .orElseThrow(() -> new UserFacingException("schtasks was not found."));
      CommandResult task =
          here.run(
              List.of("" + schtasks, "/Query", "/TN", name.get(), "/XML"), new byte[0], TIMEOUT);
      if (task.status() != 0) {
        // Hermes falls back on the Startup folder where it may not create a task.
        return new External(
            "Hermes has set this gateway service up to start at login.",
            "Run “hermes gateway restart” in that user's terminal.",
            RestartBy.NONE);
      }
      return comparable(task.text()).contains(comparable(scripts.toString()))
          ? new External(
              "The scheduled task %s runs the gateway service.".formatted(name.get()),
              "Run “schtasks /Run /TN %s” to start it.".formatted(name.get()),
              RestartBy.PROGRAM)
          : new Supervision.None(
              "The scheduled task %s runs the gateway service of another home."
                  .formatted(name.get()));
    } catch (IOException e) {
      return new Supervision.Unknown("The scheduled task cannot be read. " + e.getMessage());
    }
  }

  private static Optional<String> taskName(Path scripts) throws IOException {
    if (!Files.isDirectory(scripts)) {
      return Optional.empty();
    }
    try (Stream<Path> files = Files.list(scripts)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.matches("Hermes_Gateway[\\w-]*\\.cmd"))
          .map(file -> file.substring(0, file.lastIndexOf('.')))
          .findFirst();
    }
  }

  /** schtasks prints in the console's code page, so only the ASCII of a path can be compared. */
  private static String comparable(String text) {
    return text.replace("&amp;", "&").replaceAll("[^ -~]|\\?", "").toLowerCase(Locale.ROOT);
  }
}
