package wakeline.link;

import java.time.Duration;
import java.util.function.Predicate;

/** The test of one way in, with the steps that every product shares. Every call blocks. */
public final class Examination {
  public static final Duration DEADLINE = LinkTiming.DEFAULT.dialDeadline();

  /** Hears of each step as it ends. */
  public interface Report {
    void passed(String step, String sentence);

    void failed(String step, Trouble trouble);
  }

  /** One step, which says what it found. */
  public interface Check {
    String run() throws TroubleException;
  }

  private final Report report;

  public Examination(Report report) {
    this.report = report;
  }

  /** Tests the route up to the server's door, and only then takes the product's own steps. */
  public boolean along(Route route, Predicate<Passage> ownSteps) {
    try (Passage passage = route.open()) {
      return reaches(passage) && ownSteps.test(passage);
    } catch (TroubleException e) {
      report.failed("Route", e.trouble());
      return false;
    }
  }

  public boolean step(String name, Check check) {
    try {
      report.passed(name, check.run());
      return true;
    } catch (TroubleException e) {
      report.failed(name, e.trouble());
      return false;
    }
  }

  private boolean reaches(Passage passage) {
    if (!passage.name().equals(passage.address().hostAndPort())) {
      // The address is only a tunnel's local end, and opening the tunnel has tested the way.
      return step("Route", () -> passage.name() + " accepts connections.");
    }
    try (var checkup = new Checkup(passage, DEADLINE)) {
      return step("DNS", checkup::lookUp)
          && step("Connection", checkup::connect)
          && (!passage.address().secure() || step("Certificate", checkup::shakeHands));
    }
  }
}
