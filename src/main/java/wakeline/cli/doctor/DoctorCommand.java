package wakeline.cli.doctor;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.Terminal;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.desktop.Versions;
import wakeline.gateway.Endpoint;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;

/** {@code wakeline doctor}. */
@Command(
    name = "doctor",
    description = {
      "Tests a connection step by step, up to gateway.ready.",
      "Exits 0 if any of its addresses gets there and no feature fails, and else 1."
    })
public final class DoctorCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private GatewayOptions gatewayOptions = new GatewayOptions();

  @Option(
      names = "--deep",
      description =
          "Also tries each read-only call, and prints a report to paste into a bug report.")
  private boolean deep;

  private String heading = "";

  public DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (var environment = new LocalEnvironment(terminal.environment());
        ConnectionEndpoints endpoints = gatewayOptions.endpoints(terminal, environment)) {
      boolean reached = endpoints.test((endpoint, step) -> print(endpoint, step, environment));
      return reached && (!deep || print(endpoints.checkFeatures())) ? 0 : 1;
    } catch (IOException e) {
      terminal.err().println(e.getMessage());
      return 1;
    } finally {
      terminal.err().flush();
    }
  }

  /** Returns whether no feature failed. */
  private boolean print(FeatureReport report) {
    terminal.out().println();
    report.text(Versions.appAndSystem()).lines().forEach(terminal.out()::println);
    terminal.out().flush();
    if (report.hasFailure()) {
      terminal
          .err()
          .println("Some features do not work on this gateway: see the rows marked FAILED.");
    }
    return !report.hasFailure();
  }

  private void print(
      Endpoint endpoint, HermesConnectionCheck.Step step, LocalEnvironment environment) {
    if (!heading.equals(endpoint.toString())) {
      heading = endpoint.toString();
      terminal.out().println(heading);
    }
    String message =
        step.failure()
            .filter(it -> it.kind() == ConnectFailure.Kind.SIGN_IN && it.remedy() == Remedy.NONE)
            .map(it -> it.append(gatewayOptions.signInAdvice(environment)).message())
            .orElse(step.message());
    terminal.out().printf("  %-6s  %s: %s%n", step.ok() ? "ok" : "FAILED", step.name(), message);
    terminal.out().flush();
    if (!step.ok()) {
      terminal.err().println(endpoint + " failed at the step “" + step.name() + "”.");
    }
  }
}
