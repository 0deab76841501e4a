package wakeline.benchmark.thinlink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.fxmisc.richtext.GenericStyledArea;
import wakeline.app.Main;
import wakeline.benchmark.packaged.UsedHome;
import wakeline.rig.Keyring;
import wakeline.rig.RealHermes;

/** Measures the whole app's resident memory after its window has shown 5 MB of Markdown. */
final class MemoryPart {
  private static final long MAX_MEGABYTES = 450;
  private static final Duration SETTLING = Duration.ofSeconds(30);
  private static final Duration TIMEOUT = Duration.ofMinutes(3);
  private static final String SHOWN = "shown";

  private MemoryPart() {}

  static void measure(PartContext context) throws Exception {
    RealHermes hermes = context.hermes();
    Path home = context.temporaryFolder();
    try (var keyring = new Keyring(home)) {
      Map<String, String> environment =
          UsedHome.prepare(home, keyring, hermes.url(), hermes.token());
      ProcessBuilder command = AppJvm.command(MemoryPart.class, home);
      command.environment().putAll(environment);
      Process app = command.start();
      try {
        assertThat(app.inputReader().readLine()).as("the window's report").isEqualTo(SHOWN);
        Thread.sleep(SETTLING);
        String status = Files.readString(Path.of("/proc/" + app.pid() + "/status"));
        long resident = megabytes(status, "VmRSS");
        context.report(
            new Figure(
                    "Resident memory after a 5 MB reply",
                    resident + " MB",
                    MAX_MEGABYTES + " MB",
                    resident <= MAX_MEGABYTES)
                .with("peak " + megabytes(status, "VmHWM") + " MB"));
      } finally {
        app.destroyForcibly().waitFor();
      }
    }
  }

  /**
   * Runs the app, asks for the reply as a user does, and ends when the benchmark's process does.
   */
  public static void main(String[] args) {
    Thread.ofPlatform().start(() -> Main.main(args));
    try {
      awaitOnFx(() -> showsText("You said"));
      Platform.runLater(() -> enter("Give me megabytes of Markdown."));
      awaitOnFx(() -> showsText("That is all."));
      IO.println(SHOWN);
      IO.readln();
    } catch (RuntimeException e) {
      IO.println(e);
    }
    System.exit(1);
  }

  private static void awaitOnFx(BooleanSupplier condition) {
    await()
        .atMost(TIMEOUT)
        .pollInterval(Duration.ofMillis(500))
        // JavaFX throws this until the app has started it.
        .ignoreException(IllegalStateException.class)
        .dontCatchUncaughtExceptions()
        .until(
            () ->
                CompletableFuture.supplyAsync(condition::getAsBoolean, Platform::runLater).join());
  }

  private static boolean showsText(String words) {
    return find("#transcript").orElse(null) instanceof GenericStyledArea<?, ?, ?> area
        && area.getParagraphs().stream().anyMatch(it -> it.getText().contains(words));
  }

  private static void enter(String text) {
    var box = (TextInputControl) find("#composer").orElseThrow();
    box.setText(text);
    box.fireEvent(
        new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
  }

  private static Optional<Node> find(String selector) {
    return Window.getWindows().stream()
        .map(it -> it.getScene().lookup(selector))
        .filter(Objects::nonNull)
        .findFirst();
  }

  static long megabytes(String status, String field) {
    return Long.parseLong(status.replaceFirst("(?s).*" + field + ":\\s*(\\d+) kB.*", "$1")) / 1024;
  }
}
