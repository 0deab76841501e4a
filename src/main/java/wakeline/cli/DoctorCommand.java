package wakeline.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import wakeline.connection.Access;
import wakeline.connection.Surroundings;
import wakeline.connection.Way;
import wakeline.hermes.Doctor;
import wakeline.link.Remedy;
import wakeline.link.Trouble;

/** {@code wakeline doctor}. */
@Command(
    name = "doctor",
    description = {
      "Tests a connection step by step, up to gateway.ready.",
      "Exits 0 if any of its addresses gets there, and else 1."
    })
final class DoctorCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private Target target = new Target();
  private String heading = "";

  DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (var surroundings = new Surroundings(terminal.environment());
        Access access = target.access(terminal, surroundings)) {
      return access.examine((way, step) -> print(way, step, surroundings)) ? 0 : 1;
    } catch (IOException e) {
      terminal.err().println(e.getMessage());
      return 1;
    } finally {
      terminal.err().flush();
    }
  }

  private void print(Way way, Doctor.Step step, Surroundings surroundings) {
    if (!heading.equals(way.toString())) {
      heading = way.toString();
      terminal.out().println(heading);
    }
    String sentence =
        step.trouble()
            .filter(it -> it.kind() == Trouble.Kind.SIGN_IN && it.remedy() == Remedy.NONE)
            .map(it -> it.followedBy(target.signInAdvice(surroundings)).sentence())
            .orElse(step.sentence());
    terminal.out().printf("  %-6s  %s: %s%n", step.ok() ? "ok" : "FAILED", step.name(), sentence);
    terminal.out().flush();
    if (!step.ok()) {
      terminal.err().println(way + " failed at the step “" + step.name() + "”.");
    }
  }
}
