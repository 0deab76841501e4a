package wakeline.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import wakeline.rig.RealHermes;

/** Runs the parts, prints their tables, and exits 1 unless every one met its goal. */
@Command(name = "benchmark")
public final class Benchmark implements Callable<Integer> {
  @Parameters(description = "The parts to run: ${COMPLETION-CANDIDATES}. By default, all.")
  private Set<BenchmarkPart> parts = EnumSet.allOf(BenchmarkPart.class);

  @Option(names = "--trials", description = "Trials of each case at each round trip.")
  private int trials = 20;

  @Option(names = "--jitter-seconds", description = "How long the slow link lasts.")
  private int jitterSeconds = 300;

  @Option(names = "--cuts")
  private int cuts = 200;

  @Option(names = "--reconnects")
  private int reconnects = 1_000;

  @Option(names = "--schedules")
  private int schedules = 100_000;

  private final BenchmarkReport report = new BenchmarkReport();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (trials < 1 || jitterSeconds < 1 || cuts < 1 || reconnects < 1 || schedules < 1) {
      System.err.println("Every count must be at least 1.");
      return CommandLine.ExitCode.USAGE;
    }
    long start = System.nanoTime();
    // The links that must hold are nearly idle, so they can wait beside the timed trials.
    Parallel.run(List.of(this::hold, this::recover));
    // This one counts the process's threads and sockets, so it has the process to itself.
    attempt(
        BenchmarkPart.RECONNECTS, hermes -> report.add(ReconnectLeakCheck.run(hermes, reconnects)));
    IO.println(conditions(RecoveryScenario.since(start)));
    IO.print(report.markdown());
    return report.passed() ? 0 : 1;
  }

  /** Describes the machine and its load. */
  public static String conditions(Duration took) {
    CentralProcessor processor = new SystemInfo().getHardware().getProcessor();
    return "Measured in %d min on %s, %d cores, %s, JDK %s. The 15-minute load average at the end was %.1f."
        .formatted(
            Math.ceilDiv(took.toSeconds(), 60),
            processor.getProcessorIdentifier().getName().strip(),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("java.version"),
            processor.getSystemLoadAverage(3)[2]);
  }

  private void hold() {
    var holds = new EnduranceTrials(trials, report);
    attempt(BenchmarkPart.FROZEN, holds::frozenServer);
    attempt(BenchmarkPart.SLOW_CALL, holds::slowCall);
    attempt(
        BenchmarkPart.JITTER, hermes -> holds.jitter(hermes, Duration.ofSeconds(jitterSeconds)));
  }

  private void recover() {
    var recoveries = new RecoveryTrials(trials, report);
    attempt(
        BenchmarkPart.WAKE,
        hermes -> recoveries.time(hermes, List.of(new WakeScenario()), Contender.values()));
    attempt(
        BenchmarkPart.DNS,
        hermes -> recoveries.time(hermes, List.of(new DnsChangeScenario()), Contender.values()));
    attempt(BenchmarkPart.ADDRESS, _ -> AddressChangeScenario.timeInNamespace(trials, report));
    List<RecoveryScenario> drops = new ArrayList<>(List.of(SilentDropScenario.values()));
    drops.removeIf(drop -> !parts.contains(drop.part()));
    // The baseline's thirty clients wait side by side, which would slow Wakeline's Hermes.
    for (Contender contender : Contender.values()) {
      attempt(
          drops.stream().map(RecoveryScenario::part).toList(),
          hermes -> recoveries.time(hermes, drops, contender));
    }
    // Neither of these is timed.
    Parallel.run(List.of(this::cut, this::simulate));
  }

  private void cut() {
    attempt(BenchmarkPart.CUTS, hermes -> report.add(DeliveryTrials.againstHermes(hermes, cuts)));
  }

  private void simulate() {
    if (parts.contains(BenchmarkPart.SIMULATION)) {
      report.guard(
          List.of(BenchmarkPart.SIMULATION), () -> report.add(DeliveryTrials.simulated(schedules)));
    }
  }

  private interface Measurement {
    void on(RealHermes hermes) throws IOException, InterruptedException;
  }

  private void attempt(BenchmarkPart part, Measurement measurement) {
    attempt(List.of(part), measurement);
  }

  /** A fresh Hermes each time, so that no figure pays for the chats of an earlier part. */
  private void attempt(Collection<BenchmarkPart> measured, Measurement measurement) {
    if (measured.stream().anyMatch(parts::contains)) {
      report.guard(
          measured,
          () -> {
            try (RealHermes hermes = RealHermes.launch()) {
              measurement.on(hermes);
            }
          });
    }
  }
}
