package wakeline.benchmark.thinlink;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.assertj.core.util.Throwables;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import wakeline.benchmark.Benchmark;
import wakeline.benchmark.Parallel;
import wakeline.net.JvmNetworking;
import wakeline.rig.RealHermes;

/** Runs the parts, prints their table, and exits 1 unless every figure met its goal. */
@Command(name = "thin-link-benchmark")
public final class ThinLinkBenchmark implements Callable<Integer> {
  /** These are not timed, and keep the cores busy, so they run together before the timed ones. */
  private static final List<ThinLinkPart> COUNTED =
      List.of(
          ThinLinkPart.TURN_BYTES,
          ThinLinkPart.RECONNECT_BYTES,
          ThinLinkPart.LIST,
          ThinLinkPart.MEMORY);

  /** These mostly wait, so they run beside all the others. */
  private static final List<ThinLinkPart> QUIET =
      List.of(ThinLinkPart.IDLE, ThinLinkPart.UPLOAD, ThinLinkPart.FURTHER);

  @Parameters(description = "The parts to run: ${COMPLETION-CANDIDATES}. By default, all.")
  private Set<ThinLinkPart> parts = EnumSet.allOf(ThinLinkPart.class);

  @Option(names = "--idle-seconds", description = "How long the idle window is watched.")
  private int idleSeconds = 600;

  @Option(names = "--trace", description = "Prints each request and frame with its size.")
  private boolean trace;

  private final Map<ThinLinkPart, List<Figure>> figures = new ConcurrentSkipListMap<>();
  private volatile String version = "that did not start";

  public static void main(String[] args) {
    JvmNetworking.configure();
    System.exit(
        new CommandLine(new ThinLinkBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() {
    if (idleSeconds < 1) {
      System.err.println("--idle-seconds must be at least 1.");
      return CommandLine.ExitCode.USAGE;
    }
    long start = System.nanoTime();
    Parallel.run(List.of(() -> runTogether(QUIET), this::runBusyParts));
    IO.println(Benchmark.conditions(ShapedClient.since(start)));
    IO.println("\n| Case | Hermes " + version + " | Goal |\n|---|---|---|");
    List<Figure> rows = figures.values().stream().flatMap(List::stream).toList();
    rows.forEach(row -> IO.println(row.markdown()));
    return rows.stream().allMatch(Figure::met) ? 0 : 1;
  }

  private void runBusyParts() {
    runTogether(COUNTED);
    Stream.of(ThinLinkPart.values())
        .filter(part -> !COUNTED.contains(part) && !QUIET.contains(part))
        .forEach(this::run);
  }

  private void runTogether(List<ThinLinkPart> group) {
    Parallel.run(group.stream().<Parallel.Task>map(part -> () -> run(part)).toList());
  }

  /** If the part breaks, it fails and the others go on. */
  private void run(ThinLinkPart part) {
    if (!parts.contains(part)) {
      return;
    }
    String name = part.name().toLowerCase(Locale.ROOT);
    List<Figure> rows = figures.computeIfAbsent(part, _ -> new CopyOnWriteArrayList<>());
    long start = System.nanoTime();
    try (var context = new PartContext(trace, rows::add)) {
      version = versionOf(context.hermes());
      measure(part, context);
    } catch (Exception | AssertionError e) {
      String why = Objects.toString(e.getMessage()).strip().lines().findFirst().orElse("");
      // A failed wait describes the whole chat.
      String stackTrace = Throwables.getStackTrace(e);
      System.err.println(
          stackTrace
              .lines()
              .map(line -> line.substring(0, Math.min(line.length(), 1_000)))
              .collect(joining("\n")));
      rows.add(
          new Figure(
              "`" + name + "`", why.substring(0, Math.min(why.length(), 200)), "finishes", false));
    }
    System.err.println(name + " took " + ShapedClient.since(start).toSeconds() + " s");
    rows.forEach(row -> System.err.println("  " + row.markdown()));
  }

  private void measure(ThinLinkPart part, PartContext context) throws Exception {
    switch (part) {
      case TURN_BYTES -> LongChatParts.turnBytes(context);
      case RECONNECT_BYTES -> LongChatParts.reconnectBytes(context);
      case TURN -> LongChatParts.turn(context, 1_000, 3);
      case HUGE_TURN -> LongChatParts.turn(context, 100_000, 1);
      case RECONNECT -> LongChatParts.reconnect(context);
      case OPEN -> LongChatParts.open(context);
      case ENTER -> DeadLinkParts.enter(context);
      case TLS -> DeadLinkParts.tls(context);
      case REPLY -> DeadLinkParts.reply(context);
      case IDLE -> IdleParts.idle(context, Duration.ofSeconds(idleSeconds));
      case LIST -> IdleParts.list(context);
      case HEALTH -> HealthPart.measure(context);
      case UPLOAD -> UploadPart.measure(context);
      case MEMORY -> MemoryPart.measure(context);
      case APPROVAL -> GatewayParts.approval(context);
      case SWITCH -> GatewayParts.switching(context);
      case FURTHER -> GatewayParts.further(context, Duration.ofSeconds(idleSeconds));
    }
  }

  private static String versionOf(RealHermes hermes) throws IOException {
    try (var status = hermes.url().resolve("/api/status").toURL().openStream()) {
      return new ObjectMapper().readTree(status).path("version").asText();
    }
  }
}
