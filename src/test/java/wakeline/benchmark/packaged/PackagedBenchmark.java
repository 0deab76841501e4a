package wakeline.benchmark.packaged;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import wakeline.benchmark.TranscriptBenchmark;
import wakeline.rig.FaultRelay;
import wakeline.rig.Keyring;
import wakeline.rig.RealHermes;
import wakeline.rig.TestFolders;

/** Prints the packaged app's figures, and exits 1 unless each meets its goal. */
public final class PackagedBenchmark {
  private static final Path WAKELINE = Path.of("target/installer/wakeline/bin/wakeline");
  private static final Path BARE = Path.of("target/installer/bare/bin/bare");
  private static final Path BARE_BY_SCRIPT = BARE.resolveSibling("bare.sh");
  private static final int LAUNCHES = 21;
  private static final Duration SETTLING = Duration.ofSeconds(30);
  private static final Duration WATCH = Duration.ofMinutes(2);

  private final VirtualScreen screen;
  private final Map<String, String> environment;
  private final FaultRelay relay;
  private boolean allMet = true;

  private PackagedBenchmark(
      VirtualScreen screen, Map<String, String> environment, FaultRelay relay) {
    this.screen = screen;
    this.environment = environment;
    this.relay = relay;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path home = Files.createTempDirectory("wakeline-packaged");
    boolean met;
    try (var screen = new VirtualScreen(home);
        var keyring = new Keyring(home);
        var hermes = RealHermes.launch();
        var relay = FaultRelay.start(hermes.url())) {
      Map<String, String> environment =
          UsedHome.prepare(home, keyring, relay.url(), hermes.token());
      environment.put("DISPLAY", screen.display());
      met = new PackagedBenchmark(screen, environment, relay).run();
    } finally {
      TestFolders.delete(home);
    }
    System.exit(met ? 0 : 1);
  }

  private boolean run() throws IOException, InterruptedException {
    IO.println("| Figure | Wakeline | Bare window | Goal |\n|---|---|---|---|");
    launches();
    idling();
    try (var files = Files.list(Path.of("target/dist"))) {
      Path deb = files.filter(file -> file.toString().endsWith(".deb")).findFirst().orElseThrow();
      double megabytes = Files.size(deb) / 1e6;
      row("Size of the .deb", text("%.1f MB", megabytes), "", "under 70 MB", megabytes < 70);
    }
    longChats();
    return allMet;
  }

  /** These are timed from inside, so the benchmark's classes join the package's own. */
  private void longChats() throws IOException, InterruptedException {
    IO.println();
    var command = new ProcessBuilder(AppImage.commandFor(WAKELINE, TranscriptBenchmark.class));
    command.environment().clear();
    command.environment().putAll(environment);
    allMet &= command.inheritIO().start().waitFor() == 0;
  }

  /** In turns, so that a change in the machine's mood falls on both. */
  private void launches() throws IOException, InterruptedException {
    List<Long> ours = new ArrayList<>();
    List<Long> bare = new ArrayList<>();
    List<Long> bareByScript = new ArrayList<>();
    for (int round = 0; round < LAUNCHES; round++) {
      ours.add(millisToDraw(WAKELINE));
      bare.add(millisToDraw(BARE));
      bareByScript.add(millisToDraw(BARE_BY_SCRIPT));
    }
    ratio("Launch until the cached chat is drawn", "%.0f ms", median(ours), median(bare), 1.5);
    ratio(
        "The same, if the bare window has Wakeline's launcher too",
        "%.0f ms",
        median(ours),
        median(bareByScript),
        1.5);
  }

  private long millisToDraw(Path launcher) throws IOException, InterruptedException {
    await().until(() -> !screen.showsText());
    try (var launch = new AppProcess(launcher, environment)) {
      return launch.untilDrawnOn(screen).toMillis();
    }
  }

  private void idling() throws IOException, InterruptedException {
    try (AppProcess ours = drawn(WAKELINE);
        AppProcess bare = drawn(BARE);
        // The newest window takes the focus from both.
        var _ = drawn(BARE)) {
      await().until(() -> relay.openConnections() > 0);
      Thread.sleep(SETTLING);
      cpu("CPU, connected and idle", ours, bare);
      ratio(
          "Resident memory, connected and idle",
          "%.0f MB",
          ours.residentMegabytes(),
          bare.residentMegabytes(),
          1.3);
      IO.println(
          String.format(
              Locale.ROOT,
              "| The part of it that no file backs | %.0f MB | %.0f MB | |",
              ours.anonymousMegabytes(),
              bare.anonymousMegabytes()));
      relay.refuse(true);
      relay.reset();
      cpu("CPU, reconnecting, the first two minutes", ours, bare);
      cpu("CPU, reconnecting, the next two", ours, bare);
    }
  }

  private AppProcess drawn(Path launcher) throws IOException, InterruptedException {
    var launch = new AppProcess(launcher, environment);
    var _ = launch.untilDrawnOn(screen);
    return launch;
  }

  private void cpu(String figure, AppProcess ours, AppProcess bare)
      throws IOException, InterruptedException {
    Duration oursBefore = ours.cpu();
    Duration bareBefore = bare.cpu();
    Thread.sleep(WATCH);
    double share = percent(ours.cpu().minus(oursBefore));
    String bareShare = text("%.2f%%", percent(bare.cpu().minus(bareBefore)));
    row(figure, text("%.2f%%", share), bareShare, "under 1% of a core", share < 1);
  }

  private void ratio(String figure, String form, double ours, double bare, double most) {
    String shown = text(form, ours) + text(" (%.2f ×)", ours / bare);
    row(figure, shown, text(form, bare), most + " ×", ours / bare <= most);
  }

  private void row(String figure, String ours, String bare, String goal, boolean met) {
    allMet &= met;
    String verdict = goal + (met ? ": met" : ": **missed**");
    IO.println("| " + String.join(" | ", figure, ours, bare, verdict) + " |");
  }

  private static double percent(Duration used) {
    return 100.0 * used.toMillis() / WATCH.toMillis();
  }

  private static double median(List<Long> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static String text(String form, double value) {
    return String.format(Locale.ROOT, form, value);
  }
}
