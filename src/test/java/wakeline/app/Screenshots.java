package wakeline.app;

import static wakeline.app.AppRobot.onFx;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import javax.imageio.ImageIO;
import wakeline.desktop.AppFolders;
import wakeline.desktop.EmojiFont;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.ThemeChoice;
import wakeline.desktop.preferences.PreferencesFile;
import wakeline.desktop.preferences.WindowBounds;
import wakeline.rig.TestFolders;

/**
 * Takes the manual's screenshots, in a headless window on the demo. With {@code --all FOLDER} it
 * takes every pane instead, light and dark, in the smallest window. {@code mvn -q -Pscreenshots}
 * runs it.
 */
public final class Screenshots {
  private static final Path MANUAL_FOLDER = Path.of("docs", "images");
  private static final Set<String> IN_MANUAL =
      Set.of("chat", "inbox", "jobs", "health", "watchdog");
  private static final WindowBounds MANUAL_SIZE = new WindowBounds(0, 0, 940, 1000);
  private static final WindowBounds SMALLEST_SIZE = new WindowBounds(0, 0, 820, 560);

  /** Formulas, scrolling and the Allow buttons follow the words that a step awaits. */
  private static final Duration SETTLE_TIME = Duration.ofMillis(1200);

  private final AppRobot app;
  private final Destination destination;

  /** Gives a picture's file, or nothing if that picture is not wanted. */
  private interface Destination {
    Optional<Path> fileFor(String name);
  }

  private Screenshots(AppRobot app, Destination destination) {
    this.app = app;
    this.destination = destination;
  }

  public static void main(String[] args) {
    Locale.setDefault(Locale.UK);
    EmojiFont.install(Path.of("target", "screenshot-fonts").toAbsolutePath());
    int status = 0;
    try {
      if (args.length == 0) {
        takeForManual();
      } else if (args.length == 2 && args[0].equals("--all")) {
        takeAll(Path.of(args[1]));
      } else {
        System.err.println("Usage: Screenshots [--all FOLDER]");
        status = 64;
      }
    } catch (IOException | InterruptedException | TimeoutException | RuntimeException | Error e) {
      e.printStackTrace(System.err);
      status = 1;
    }
    // JavaFX's thread would keep the JVM alive, also after a failure.
    System.exit(status);
  }

  private static void takeForManual() throws IOException, InterruptedException, TimeoutException {
    take(
        ThemeChoice.LIGHT,
        MANUAL_SIZE,
        name ->
            Optional.of(name)
                .filter(IN_MANUAL::contains)
                .map(it -> MANUAL_FOLDER.resolve(it + ".png")));
  }

  private static void takeAll(Path folder)
      throws IOException, InterruptedException, TimeoutException {
    for (ThemeChoice theme : List.of(ThemeChoice.LIGHT, ThemeChoice.DARK)) {
      String ending = "-" + theme.name().toLowerCase(Locale.ROOT) + ".png";
      take(theme, SMALLEST_SIZE, name -> Optional.of(folder.resolve(name + ending)));
    }
  }

  private static void take(ThemeChoice theme, WindowBounds size, Destination destination)
      throws IOException, InterruptedException, TimeoutException {
    Path home = Files.createTempDirectory("wakeline");
    try {
      new PreferencesFile(AppFolders.of(Map.of("WAKELINE_HOME", home.toString())))
          .save(Preferences.DEFAULT.with(theme).with(size));
      try (var app = new AppRobot(home)) {
        new Screenshots(app, destination).visitEveryPane();
      }
    } finally {
      TestFolders.delete(home);
    }
  }

  private void visitEveryPane() throws IOException, InterruptedException {
    app.see("Where is your Hermes?");
    save("welcome");
    visitChat();
    visitHealth();
    visitJobs();
    visitWatchdog();
    app.click("#tab-connections").see("Addresses, one to a line");
    save("connections");
    app.click("#tab-inbox").click("Fill the inbox").see("Allow once", "New since you last looked");
    save("inbox");
    app.choose("Preferences…");
    save("preferences", app.sideWindow());
  }

  private void visitChat() throws IOException, InterruptedException {
    app.click("Try the demo").see("Connected");
    save("chat-empty");
    app.say("Show off your formatting").see("مرحب").awaitIdle();
    save("chat-markdown");
    app.choose("New Chat").say("Delete the scratch folder").see("Allow once");
    save("chat-approval");
    app.click("Allow once").awaitIdle();
    app.choose("New Chat").say("Draw a chart of the disk's use").see("Here are the figures");
    app.awaitIdle().see("disk-use.csv", "KiB");
    save("chat");
  }

  private void visitHealth() throws IOException, InterruptedException {
    app.click("#tab-health").see("Chat works.", "Must I do anything?");
    save("health");
    var pages = (TabPane) onFx(() -> app.stage().getScene().lookup(".tab-pane"));
    for (Tab page : onFx(() -> pages.getTabs().stream().skip(1).toList())) {
      save(
          onFx(
              () -> {
                pages.getSelectionModel().select(page);
                return page.getId();
              }));
    }
  }

  private void visitJobs() throws IOException, InterruptedException {
    app.click("#tab-jobs").see("Next run");
    save("jobs");
    app.click("New job").see("What Hermes should do");
    save("jobs-new");
    app.click("Cancel");
  }

  private void visitWatchdog() throws IOException, InterruptedException {
    app.click("#tab-watchdog").see("A frozen gateway service exits after");
    save("watchdog");
    app.click("Busy machine");
    save("watchdog-edited");
    app.click("Save").see("Saved, but not in force yet.");
    save("watchdog-saved");
    for (String section : List.of("Startup", "systemd", "Stalled turns", "Closing the lid")) {
      app.click(section);
      save("watchdog-" + section.toLowerCase(Locale.ROOT).replace(' ', '-'));
    }
  }

  private void save(String name) throws IOException, InterruptedException {
    save(name, app.stage());
  }

  private void save(String name, Stage window) throws IOException, InterruptedException {
    Optional<Path> file = destination.fileFor(name);
    if (file.isPresent()) {
      Thread.sleep(SETTLE_TIME);
      Files.createDirectories(file.get().toAbsolutePath().getParent());
      ImageIO.write(
          toAwt(onFx(() -> window.getScene().snapshot(null))), "png", file.get().toFile());
      IO.println(file.get());
    }
  }

  private static BufferedImage toAwt(Image image) {
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    var pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    var copy = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    copy.setRGB(0, 0, width, height, pixels, 0, width);
    return copy;
  }
}
