package wakeline.simulation;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;

/**
 * Runs seeded schedules of faults. Four seeds in a row meet old Hermes, standalone, canonical, and
 * an upgrade to canonical.
 */
public final class Simulation {

  /**
   * What happened in schedules that all kept every promise.
   *
   * @param enteredAfterCut messages typed into a dead link; none is ever asked about, unless a
   *     later fault catches it
   * @param unconfirmed messages that were {@code unconfirmed} at some time
   * @param cutOff messages that were {@code cut off} at some time
   * @param sentAgain those of either kind for which the user said Send again
   * @param repeated messages that the app wrote again by itself, under the same submission id
   * @param excuses how often each broken promise was tolerated
   */
  public record Counts(
      long schedules,
      long faults,
      long messages,
      long enteredAfterCut,
      long unconfirmed,
      long cutOff,
      long sentAgain,
      long repeated,
      long turns,
      Allows allows,
      Map<Excuse, Long> excuses) {

    Counts plus(Counts more) {
      Map<Excuse, Long> sum = new EnumMap<>(excuses);
      more.excuses.forEach((excuse, count) -> sum.merge(excuse, count, Long::sum));
      return new Counts(
          schedules + more.schedules,
          faults + more.faults,
          messages + more.messages,
          enteredAfterCut + more.enteredAfterCut,
          unconfirmed + more.unconfirmed,
          cutOff + more.cutOff,
          sentAgain + more.sentAgain,
          repeated + more.repeated,
          turns + more.turns,
          allows.plus(more.allows),
          sum);
    }

    long misreadReruns() {
      return excuses.get(Excuse.MISREAD_RERUN);
    }

    /** What went wrong in ways that the schedules tolerate, as a sentence. */
    public String tolerated() {
      return ("Of %,d Allows held back on old Hermes (%,d of them past an outage), %,d approved"
              + " another command (%,d without an outage); %,d of %,d turns were misread after a crash. Excused: %s")
          .formatted(
              allows.heldBack,
              allows.duringOutage,
              allows.misapplied,
              allows.withoutOutage,
              misreadReruns(),
              turns,
              excuses.entrySet().stream()
                  .map(it -> "%,d %s".formatted(it.getValue(), it.getKey().description))
                  .collect(Collectors.joining("; ")));
    }
  }

  /**
   * Allows that a cut held back on old Hermes.
   *
   * @param duringOutage those that arrived after their approval had timed out, with the app offline
   * @param misapplied those that approved a command which the user had not
   * @param withoutOutage those of the misapplied that no such outage accounts for
   */
  public record Allows(long heldBack, long duringOutage, long misapplied, long withoutOutage) {
    Allows plus(Allows more) {
      return new Allows(
          heldBack + more.heldBack,
          duringOutage + more.duringOutage,
          misapplied + more.misapplied,
          withoutOutage + more.withoutOutage);
    }
  }

  private Simulation() {}

  /**
   * Runs the schedules of consecutive seeds, with the app's log silenced meanwhile.
   *
   * @throws AssertionError naming the first seed that breaks a promise
   */
  public static Counts run(long firstSeed, int schedules) {
    return run(firstSeed, schedules, SimulatedWorld.Wiring.AS_SHIPPED);
  }

  static Counts run(long firstSeed, int schedules, SimulatedWorld.Wiring wiring) {
    var log = (Logger) LoggerFactory.getLogger("wakeline");
    Level before = log.getLevel();
    log.setLevel(Level.OFF);
    try {
      return LongStream.range(firstSeed, firstSeed + schedules)
          .mapToObj(seed -> play(seed, wiring))
          .reduce(
              new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0, new Allows(0, 0, 0, 0), new Excuses().counts()),
              Counts::plus);
    } finally {
      log.setLevel(before);
    }
  }

  private static Counts play(long seed, SimulatedWorld.Wiring wiring) {
    try {
      return new FaultSchedule(seed, wiring).play();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
    }
  }
}
