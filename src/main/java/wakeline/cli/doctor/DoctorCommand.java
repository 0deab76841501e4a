package wakeline.cli.doctor;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.Terminal;
import wakeline.connection.setup.ConnectionTester;
import wakeline.desktop.Versions;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.LocalEnvironment;
import wakeline.io.Errors;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.TestStep;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;

/** The {@code wakeline doctor} command. */
@Command(
    name = "doctor",
    description = {
      "Tests a connection step by step, until the gateway is ready to chat.",
      "Exits 0 if one of its addresses works and no feature fails, and else 1."
    })
public final class DoctorCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private final GatewayOptions gatewayOptions;

  @Option(
      names = "--deep",
      description =
          "Also tries each read-only call, and prints a report to paste into a bug report.")
  private boolean deep;

  private String heading = "";

  public DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Override
  public Integer call() {
    try (var environment = new LocalEnvironment(terminal.environment());
        Gateway gateway = gatewayOptions.open(environment)) {
      boolean reached =
          ConnectionTester.test(gateway, (endpoint, step) -> print(endpoint, step, environment));
      return reached && (!deep || print(gateway.checkFeatures())) ? 0 : 1;
    } catch (IOException e) {
      terminal.warn(Errors.message(e));
      return 1;
    }
  }

  /** Returns whether no feature failed. */
  private boolean print(FeatureReport report) {
    terminal.print("");
    report.text(Versions.appAndSystem()).lines().forEach(terminal::print);
    if (report.hasFailure()) {
      terminal.warn("Some features do not work on this gateway: see the rows marked FAILED.");
    }
    return !report.hasFailure();
  }

  private void print(Endpoint endpoint, TestStep step, LocalEnvironment environment) {
    if (!heading.equals(endpoint.toString())) {
      heading = endpoint.toString();
      terminal.print(heading);
    }
    String message =
        step.failure()
            .filter(it -> it.kind() == ConnectFailure.Kind.SIGN_IN && it.remedy() == Remedy.NONE)
            .map(it -> it.append(gatewayOptions.signInAdvice(environment)).message())
            .orElse(step.message());
    terminal.print("  %-6s  %s: %s".formatted(step.ok() ? "ok" : "FAILED", step.name(), message));
    if (!step.ok()) {
      terminal.warn(endpoint + " failed at the step “" + step.name() + "”.");
    }
  }
}
