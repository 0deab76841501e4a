package wakeline.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Collects results from any thread, judges them, and writes them as Markdown. */
final class BenchmarkReport implements RecoveryTrials.Samples {
  /** One trial of a trouble that the socket should outlast. */
  record Hold(BenchmarkPart part, TrialSetup setup, boolean tornDown, int dials) {}

  record Check(BenchmarkPart part, String finding, boolean met) {}

  private record Sample(BenchmarkPart part, Duration goal, TrialSetup setup, Duration time) {}

  private record Row(List<String> cells, boolean met) {}

  private final List<Sample> samples = new ArrayList<>();
  private final List<Hold> holds = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();

  @Override
  public synchronized void add(RecoveryScenario scenario, TrialSetup setup, Duration time) {
    samples.add(new Sample(scenario.part(), scenario.goal(), setup, time));
  }

  synchronized void add(Hold hold) {
    holds.add(hold);
  }

  synchronized void add(Check check) {
    checks.add(check);
  }

  /** Runs a measurement. If it breaks, its parts fail and the others go on. */
  void guard(Collection<BenchmarkPart> parts, Parallel.Task measurement) {
    long start = System.nanoTime();
    try {
      measurement.run();
    } catch (Exception | AssertionError e) {
      e.printStackTrace();
      String why = Objects.toString(e.getMessage()).strip().lines().findFirst().orElse("").strip();
      parts.forEach(part -> add(new Check(part, "Did not finish: " + why, false)));
    }
    System.err.println(parts + " took " + RecoveryScenario.since(start).toSeconds() + " s");
  }

  synchronized boolean passed() {
    return Stream.of(recoveryRows(), holdRows(), checkRows())
        .flatMap(List::stream)
        .allMatch(Row::met);
  }

  synchronized String markdown() {
    return "\nThe baseline is this client held to the official app's timings, not the official app.\n"
        + table(
            "Case | Round trip | Trials | Median | p95 | Worst | Baseline trials | Baseline median"
                + " | Baseline worst | Goal, p95",
            recoveryRows())
        + table(
            "Case | Round trip | Torn down | Spare dials | Baseline torn down | Goal", holdRows())
        + table("Check | Finding | Goal", checkRows());
  }

  private List<Row> recoveryRows() {
    List<Row> rows = new ArrayList<>();
    for (BenchmarkPart part : BenchmarkPart.values()) {
      for (Duration roundTrip : TrialSetup.ROUND_TRIPS) {
        List<Sample> ours = sorted(part, new TrialSetup(Contender.WAKELINE, roundTrip));
        List<Sample> baseline = sorted(part, new TrialSetup(Contender.BASELINE, roundTrip));
        if (!ours.isEmpty() && !baseline.isEmpty()) {
          Duration goal = ours.getFirst().goal();
          boolean met = !roundTrip.isZero() || percentile(ours, 95).compareTo(goal) <= 0;
          List<String> cells =
              List.of(
                  part.title,
                  roundTrip.toMillis() + " ms",
                  String.valueOf(ours.size()),
                  seconds(percentile(ours, 50)),
                  seconds(percentile(ours, 95)),
                  seconds(percentile(ours, 100)),
                  String.valueOf(baseline.size()),
                  seconds(percentile(baseline, 50)),
                  seconds(percentile(baseline, 100)),
                  roundTrip.isZero() ? seconds(goal) + ": " + verdict(met) : "");
          rows.add(new Row(cells, met));
        }
      }
    }
    return rows;
  }

  private List<Row> holdRows() {
    List<Row> rows = new ArrayList<>();
    for (BenchmarkPart part : BenchmarkPart.values()) {
      for (Duration roundTrip : TrialSetup.ROUND_TRIPS) {
        List<Hold> ours = holds(part, new TrialSetup(Contender.WAKELINE, roundTrip));
        if (!ours.isEmpty()) {
          boolean met = ours.stream().noneMatch(Hold::tornDown);
          List<String> cells =
              List.of(
                  part.title,
                  part == BenchmarkPart.JITTER
                      ? EnduranceTrials.SLOW_LINK_NAME
                      : roundTrip.toMillis() + " ms",
                  tornDown(ours),
                  String.valueOf(ours.stream().mapToInt(Hold::dials).sum()),
                  tornDown(holds(part, new TrialSetup(Contender.BASELINE, roundTrip))),
                  "none: " + verdict(met));
          rows.add(new Row(cells, met));
        }
      }
    }
    return rows;
  }

  private List<Row> checkRows() {
    return checks.stream()
        .sorted(Comparator.comparing(Check::part))
        .map(it -> new Row(List.of(it.part().title, it.finding(), verdict(it.met())), it.met()))
        .toList();
  }

  private List<Sample> sorted(BenchmarkPart part, TrialSetup setup) {
    return samples.stream()
        .filter(it -> it.part() == part && it.setup().equals(setup))
        .sorted(Comparator.comparing(Sample::time))
        .toList();
  }

  private List<Hold> holds(BenchmarkPart part, TrialSetup setup) {
    return holds.stream().filter(it -> it.part() == part && it.setup().equals(setup)).toList();
  }

  /** By nearest rank, so it is always a time that was measured. */
  private static Duration percentile(List<Sample> sorted, int percent) {
    return sorted.get(Math.ceilDiv(sorted.size() * percent, 100) - 1).time();
  }

  private static String tornDown(List<Hold> trials) {
    return trials.stream().filter(Hold::tornDown).count() + " of " + trials.size();
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0);
  }

  private static String verdict(boolean met) {
    return met ? "met" : "**MISSED**";
  }

  private static String table(String heading, List<Row> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    var text = new StringBuilder("\n| " + heading + " |\n");
    text.append("|---".repeat(rows.getFirst().cells().size())).append("|\n");
    rows.forEach(row -> text.append("| ").append(String.join(" | ", row.cells())).append(" |\n"));
    return text.toString();
  }
}
