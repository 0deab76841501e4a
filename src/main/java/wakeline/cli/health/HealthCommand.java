package wakeline.cli.health;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.HomeOption;
import wakeline.cli.common.Terminal;
import wakeline.connection.HealthSources;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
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
public final class HealthCommand implements Callable<Integer> {
  static final int UNKNOWN = 3;

  private final Terminal terminal;
  @Mixin private GatewayOptions gatewayOptions = new GatewayOptions();
  @Mixin private HomeOption home = new HomeOption();

  @Option(names = "--json", description = "Prints one line of JSON.")
  private boolean json;

  public HealthCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    HealthReport report = check();
    terminal.out().println(json ? HealthPrinter.json(report) : HealthPrinter.text(report));
    terminal.out().flush();
    terminal.err().flush();
    return exitCode(report.level());
  }

  private HealthReport check() {
    Optional<GatewayHome> gatewayHome = home.resolveHome(gatewayOptions, terminal);
    if (gatewayHome.isPresent()) {
      return HealthSources.atHome(gatewayHome.get()).combined().check();
    }
    try (var environment = new LocalEnvironment(terminal.environment());
        ConnectionEndpoints endpoints = gatewayOptions.endpoints(terminal, environment)) {
      if (!gatewayOptions.isSaved()) {
        return HealthSources.withoutLink(endpoints).combined().check();
      }
      // A pause that the window saw, or a miss that was dismissed there, must raise nothing here.
      try (Database database = Database.open(environment.folders().database())) {
        var notes = new SqliteJobNoteStore(database, endpoints.saved().id());
        return HealthSources.withoutLink(endpoints, notes).combined().check();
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
