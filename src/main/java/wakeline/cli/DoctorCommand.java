package wakeline.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import wakeline.connection.Access;
import wakeline.connection.Surroundings;
import wakeline.connection.Way;
import wakeline.desktop.Versions;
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
final class DoctorCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private Target target = new Target();

  @Option(
      names = "--deep",
      description =
          "Also tries each read-only call, and prints a report to paste into a bug report.")
  private boolean deep;

  private String heading = "";

  DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (var surroundings = new Surroundings(terminal.environment());
        Access access = target.access(terminal, surroundings)) {
      boolean reached = access.examine((way, step) -> print(way, step, surroundings));
      return reached && (!deep || print(access.checkFeatures())) ? 0 : 1;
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

  private void print(Way way, HermesConnectionCheck.Step step, Surroundings surroundings) {
    if (!heading.equals(way.toString())) {
      heading = way.toString();
      terminal.out().println(heading);
    }
    String sentence =
        step.failure()
            .filter(it -> it.kind() == ConnectFailure.Kind.SIGN_IN && it.remedy() == Remedy.NONE)
            .map(it -> it.append(target.signInAdvice(surroundings)).message())
            .orElse(step.message());
    terminal.out().printf("  %-6s  %s: %s%n", step.ok() ? "ok" : "FAILED", step.name(), sentence);
    terminal.out().flush();
    if (!step.ok()) {
      terminal.err().println(way + " failed at the step “" + step.name() + "”.");
    }
  }
}
