package wakeline.cli.health;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.cli.common.GatewayOrHomeOptions;
import wakeline.cli.common.Terminal;
import wakeline.gateway.Gateway;
import wakeline.gateway.LocalEnvironment;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.io.Errors;
import wakeline.store.Database;

/** The {@code wakeline health} command. */
@Command(
    name = "health",
    description = {
      "Checks a gateway once, and prints its state with the evidence.",
      "Exits as monitoring plugins do: 0 running; 1 starting, restarting, degraded or stopped;"
          + " 3 unknown; and else 2."
    },
    exitCodeOnExecutionException = HealthCommand.UNKNOWN)
public final class HealthCommand implements Callable<Integer> {
  static final int UNKNOWN = 3;

  private final Terminal terminal;
  @Mixin private final GatewayOrHomeOptions gatewayOptions;

  @Option(names = "--json", description = "Prints one line of JSON.")
  private boolean json;

  public HealthCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOrHomeOptions(terminal);
  }

  @Override
  public Integer call() {
    HealthReport report = check();
    terminal.print(json ? HealthPrinter.json(report) : HealthPrinter.text(report));
    return exitCode(report.level());
  }

  private HealthReport check() {
    try (var environment = new LocalEnvironment(terminal.environment());
        Gateway gateway = gatewayOptions.open(environment)) {
      if (!gatewayOptions.isSaved()) {
        return gateway.services().health(JobNoteStore.NONE).combined().check();
      }
      // A pause that the window saw, or a miss that was dismissed there, must raise nothing here.
      try (Database database = Database.open(environment.folders().database())) {
        var notes = new SqliteJobNoteStore(database, gateway.saved().id());
        return gateway.services().health(notes).combined().check();
      }
    } catch (IOException e) {
      return HealthReport.blind(Instant.now(), Errors.message(e), "");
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
