package wakeline.cli;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.connection.Access;
import wakeline.connection.HealthSources;
import wakeline.connection.Surroundings;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.host.Site;
import wakeline.store.Database;

/** {@code wakeline health}. */
@Command(
    name = "health",
    description = {
      "Takes one look at a gateway, and prints the verdict with its evidence.",
      "Exits as monitoring plugins do: 0 running; 1 starting, restarting, degraded or stopped;"
          + " 3 unknown; and else 2."
    },
    exitCodeOnExecutionException = HealthCommand.UNKNOWN)
final class HealthCommand implements Callable<Integer> {
  static final int UNKNOWN = 3;

  private final Terminal terminal;
  @Mixin private Target target = new Target();
  @Mixin private HomeOption home = new HomeOption();

  @Option(names = "--json", description = "Prints one line of JSON.")
  private boolean json;

  HealthCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    HealthReport report = look();
    terminal.out().println(json ? HealthOutput.json(report) : HealthOutput.text(report));
    terminal.out().flush();
    terminal.err().flush();
    return exitCode(report.level());
  }

  private HealthReport look() {
    Optional<Site> site = home.site(target, terminal);
    if (site.isPresent()) {
      return HealthSources.atHome(site.get()).whole().check();
    }
    try (var surroundings = new Surroundings(terminal.environment());
        Access access = target.access(terminal, surroundings)) {
      if (!target.isSaved()) {
        return HealthSources.withoutLink(access).whole().check();
      }
      // A pause that the window saw, or a miss that was dismissed there, must raise nothing here.
      try (Database database = Database.open(surroundings.folders().database())) {
        var notes = new SqliteJobNoteStore(database, access.saved().id());
        return HealthSources.withoutLink(access, notes).whole().check();
      }
    } catch (IOException e) {
      return HealthReport.blind(Instant.now(), String.valueOf(e.getMessage()), "");
    }
  }

  private static int exitCode(HealthLevel level) {
    return switch (level) {
      case RUNNING -> 0;
      case STARTING, RESTARTING, DEGRADED, STOPPED -> 1;
      case WEDGED, CRASHED, WATCHDOG_KILLED, MISCONFIGURED -> 2;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
