package wakeline.benchmark;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.fxmisc.richtext.GenericStyledArea;
import wakeline.chat.ChatService;
import wakeline.download.DownloadService;
import wakeline.io.OperatingSystem;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.chat.list.SearchView;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Theme;

/** The app's chat pane in a window of the app's size, with clocks on its frames. */
final class ChatWindow implements AutoCloseable {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Milliseconds by the clock, and of the FX thread's CPU. */
  record Time(double wall, double cpu) {
    static Time now() {
      return new Time(System.nanoTime() / 1e6, THREADS.getCurrentThreadCpuTime() / 1e6);
    }

    Time since(Time start) {
      return new Time(wall - start.wall, cpu - start.cpu);
    }
  }

  private final FxBridge bridge = new FxBridge(Platform::runLater);
  private final Scene scene;
  private final Stage stage;

  ChatWindow(ChatService chats, DownloadService downloads) {
    scene = onFx(() -> new Scene(new StackPane(), 1010, 660));
    stage =
        onFx(
            () -> {
              Theme.install(scene);
              scene.getRoot().applyCss();
              ((StackPane) scene.getRoot())
                  .getChildren()
                  .add(
                      new ChatPane(
                          chats,
                          downloads,
                          bridge,
                          () -> new SearchView(List::of, bridge, (_, _, _) -> {})));
              var shown = new Stage();
              shown.setScene(scene);
              shown.show();
              return shown;
            });
  }

  /** From the action to the end of the layout of the first frame that has the words in view. */
  Time timeUntilShown(Runnable action, String words) {
    var shown = new CompletableFuture<Time>();
    Runnable look =
        () -> {
          if (area().getVisibleParagraphs().stream().anyMatch(it -> it.getText().contains(words))) {
            shown.complete(Time.now());
          }
        };
    Time start =
        onFx(
            () -> {
              scene.addPostLayoutPulseListener(look);
              Time now = Time.now();
              action.run();
              return now;
            });
    Time end = shown.orTimeout(2, MINUTES).join();
    Platform.runLater(() -> scene.removePostLayoutPulseListener(look));
    return end.since(start);
  }

  /** Presses the shortcut for the start of the chat; for the FX thread. */
  void pressHome() {
    boolean mac = OperatingSystem.current() == OperatingSystem.MAC;
    area()
        .fireEvent(
            new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.HOME, false, !mac, false, mac));
  }

  /**
   * The frames that come while the condition holds, until the task returns. A frame's CPU is all
   * that the FX thread used since the last one; its wall time is that of its CSS and layout.
   */
  List<Time> frames(BooleanSupplier counts, Runnable task) {
    List<Time> frames = new ArrayList<>();
    var clocks =
        new Object() {
          Time begun = onFx(Time::now);
          Time ended = begun;
        };
    Runnable begin = () -> clocks.begun = Time.now();
    Runnable end =
        () -> {
          Time now = Time.now();
          if (counts.getAsBoolean()) {
            frames.add(new Time(now.since(clocks.begun).wall(), now.since(clocks.ended).cpu()));
          }
          clocks.ended = now;
        };
    Platform.runLater(
        () -> {
          scene.addPreLayoutPulseListener(begin);
          scene.addPostLayoutPulseListener(end);
        });
    task.run();
    return onFx(
        () -> {
          scene.removePreLayoutPulseListener(begin);
          scene.removePostLayoutPulseListener(end);
          return List.copyOf(frames);
        });
  }

  /**
   * Turns the wheel by this many pixels towards the start, and returns how many pictures are in
   * view.
   */
  long scrollUp(double pixels) {
    return onFx(
        () -> {
          area()
              .fireEvent(
                  new ScrollEvent(
                      ScrollEvent.SCROLL,
                      0,
                      0,
                      0,
                      0,
                      false,
                      false,
                      false,
                      false,
                      false,
                      false,
                      0,
                      pixels,
                      0,
                      pixels,
                      ScrollEvent.HorizontalTextScrollUnits.NONE,
                      0,
                      ScrollEvent.VerticalTextScrollUnits.NONE,
                      0,
                      0,
                      null));
          return (long) area().lookupAll(".picture").size();
        });
  }

  boolean shows(String words) {
    return onFx(
        () -> area().getVisibleParagraphs().stream().anyMatch(it -> it.getText().contains(words)));
  }

  private GenericStyledArea<?, ?, ?> area() {
    return (GenericStyledArea<?, ?, ?>) scene.lookup("#transcript");
  }

  private static <T> T onFx(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, Platform::runLater).join();
  }

  @Override
  public void close() {
    Platform.runLater(
        () -> {
          bridge.close();
          stage.close();
        });
  }
}
