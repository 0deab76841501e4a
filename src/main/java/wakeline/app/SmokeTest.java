package wakeline.app;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.ImageView;
import javafx.stage.Window;
import org.fxmisc.richtext.GenericStyledArea;
import wakeline.loop.BlockingExecutor;

/**
 * Uses the app on its demo as a person would, and exits 1 if a step does not work. The installer's
 * build runs it to test the bundled runtime, and then {@link Launch} to learn which classes a
 * launch needs.
 */
public final class SmokeTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final List<String> PANES =
      List.of("inbox", "jobs", "health", "watchdog", "connections", "chat");

  private SmokeTest() {}

  public static void main(String[] args) throws InterruptedException {
    run(
        () -> {
          sendAndAwaitReply("Hello", "You said: Hello");
          // This reply ends in Arabic, so by then the app has drawn every kind of text.
          sendAndAwaitReply("Show off", "مرحب");
          sendAndAwaitReply("Draw a chart", "Draw a chart");
          await(
              "the chart",
              scene ->
                  scene.lookup(".picture .image-view") instanceof ImageView view
                      && view.getImage() != null);
          for (String pane : PANES) {
            await("the " + pane + " tab", scene -> press(scene, "#tab-" + pane));
          }
          await("a new chat", scene -> press(scene, "#new-chat"));
          await("the empty chat", scene -> transcript(scene).isBlank());
          sendAndAwaitReply("A **short** `chat`", "You said: A short chat");
        });
  }

  /**
   * Opens the chat that the smoke test has left, and sends one message. Whatever else it did would
   * be in the memory of every launch.
   */
  public static final class Launch {
    private Launch() {}

    public static void main(String[] args) throws InterruptedException {
      run(() -> sendAndAwaitReply("Hello again", "You said: Hello again"));
    }
  }

  private interface Steps {
    void take() throws InterruptedException, TimeoutException;
  }

  private static void run(Steps steps) throws InterruptedException {
    BlockingExecutor.start("main", () -> Main.main(new String[] {"--demo"}));
    try {
      steps.take();
      // JavaFX complains of an exit in mid-frame.
      await("closing the window", SmokeTest::hide);
    } catch (TimeoutException e) {
      System.err.println("The smoke test failed at " + e.getMessage() + ".");
      System.exit(1);
    }
    System.exit(0);
  }

  private static void sendAndAwaitReply(String prompt, String reply)
      throws InterruptedException, TimeoutException {
    await("the message box", scene -> type(scene, prompt));
    await("Send", scene -> press(scene, "Send"));
    await("the reply to “" + prompt + "”", scene -> transcript(scene).contains(reply));
  }

  private static String transcript(Scene scene) {
    return scene.lookup("#transcript") instanceof GenericStyledArea<?, ?, ?> area
        ? area.getText()
        : "";
  }

  private static boolean type(Scene scene, String text) {
    if (scene.lookup("#composer") instanceof TextInputControl box && !box.isDisabled()) {
      box.setText(text);
      return true;
    }
    return false;
  }

  private static boolean hide(Scene scene) {
    scene.getWindow().hide();
    return true;
  }

  /** Presses the button with this text or {@code #id}. */
  private static boolean press(Scene scene, String name) {
    for (Node node : scene.getRoot().lookupAll("*")) {
      if (node instanceof ButtonBase button
          && (name.equals(button.getText()) || name.equals("#" + button.getId()))
          && !button.isDisabled()) {
        button.fire();
        return true;
      }
    }
    return false;
  }

  /** Pauses before each try, so that what the last step showed is drawn too. */
  private static void await(String what, Predicate<Scene> step)
      throws InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < TIMEOUT.toNanos()) {
      Thread.sleep(POLL_INTERVAL);
      try {
        if (CompletableFuture.supplyAsync(
                () ->
                    List.copyOf(Window.getWindows()).stream().map(Window::getScene).anyMatch(step),
                Platform::runLater)
            .get(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
          return;
        }
      } catch (IllegalStateException notYet) {
        // JavaFX has not started.
      } catch (ExecutionException e) {
        throw new TimeoutException(what + ": " + e.getCause());
      }
    }
    throw new TimeoutException(what);
  }
}
