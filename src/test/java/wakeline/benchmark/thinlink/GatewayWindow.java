package wakeline.benchmark.thinlink;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import wakeline.chat.model.ListedChat;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.ConnectionManager;
import wakeline.connection.CoreServices;
import wakeline.connection.FetchAheadPolicy;
import wakeline.connection.saved.Products;
import wakeline.gateway.Endpoint;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.loop.Publisher;
import wakeline.net.GatewayAddress;
import wakeline.rig.BlockingClient;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Theme;
import wakeline.ui.shell.MainView;

/** A process that shows the main view with a live connection for each URL among its arguments. */
final class GatewayWindow {
  static final String SWITCH = "switch";
  static final String IDLE = "idle";

  private static final int CHATS = 10_000;
  private static final int TRIALS = 9;

  private final MainView view;

  private GatewayWindow(MainView view) {
    this.view = view;
  }

  /** Prints a line for each figure, or one when it is idle, and ends with its input. */
  public static void main(String[] args) throws Exception {
    var environment = new LocalEnvironment(System.getenv());
    CoreServices core = CoreServices.open(environment.folders(), ProcessKind.WINDOW);
    List<String> ids = new ArrayList<>();
    for (int i = 1; i < args.length; i++) {
      SavedConnection saved =
          SavedConnection.to(new Endpoint.Direct(GatewayAddress.parse(args[i])), Products.DEFAULT)
              .named("Gateway " + i);
      core.savedConnections().saveAsOpened(saved, Instant.ofEpochSecond(args.length - i));
      environment.keychain().put(SecretKind.TOKEN.keyFor(saved), System.getenv("WAKELINE_TOKEN"));
      ids.add(saved.id());
      if (args[0].equals(SWITCH)) {
        seed(core, saved);
      }
    }
    var connections =
        new ConnectionManager(
            core,
            environment,
            () -> {
              throw new IOException("There is no demo here.");
            });
    new FetchAheadPolicy(connections.state(), new Publisher<>(true), /* saveData= */ false);
    BlockingClient.<ConnectionManager.Result>ask(connections::reopen);
    Platform.startup(() -> {});
    var window = new GatewayWindow(onFx(() -> show(connections, core)));
    if (args[0].equals(SWITCH)) {
      window.timeSwitching(ids);
    } else {

      IO.println(IDLE);
    }
    IO.readln();
    System.exit(0);
  }

  private static void seed(CoreServices core, SavedConnection saved) {
    List<ListedChat> chats =
        IntStream.range(0, CHATS)
            .mapToObj(
                n ->
                    new ListedChat(
                        "chat" + n, saved.id() + " " + n, Instant.now().minusSeconds(3_600L * n)))
            .toList();
    new SqliteChatStore(core.database(), core.loop(), saved.id(), 0, ProcessKind.WINDOW)
        .saveListing(chats, List.of());
  }

  private static MainView show(ConnectionManager connections, CoreServices core) {
    Theme.use(ColorScheme.LIGHT);
    var view = new MainView(connections, null, core.background(), new FxBridge(Platform::runLater));
    var scene = new Scene(view, 1100, 720);
    Theme.install(scene);
    var stage = new Stage();
    stage.setScene(scene);
    stage.show();
    return view;
  }

  private void timeSwitching(List<String> ids) throws Exception {
    String first = ids.getFirst();
    String second = ids.getLast();
    time(() -> {}, first);
    IO.println(time(() -> view.showGateway(second), second));
    IO.println(
        Samples.of(
                TRIALS,
                () -> {
                  time(() -> view.showGateway(first), first);
                  return time(() -> view.showGateway(second), second);
                })
            .median());
    IO.println(
        Samples.of(
                TRIALS,
                () -> {
                  Platform.runLater(() -> view.showPane(MainView.INBOX));
                  return time(() -> view.showPane(MainView.CHAT), second);
                })
            .median());
    IO.println(
        Samples.of(
                TRIALS,
                () -> {
                  Platform.runLater(() -> chooseFilter(1));
                  return time(() -> chooseFilter(0), second);
                })
            .median());
  }

  private void chooseFilter(int index) {
    ((ToggleButton) ((Pane) view.lookup(".filters")).getChildren().get(index)).fire();
  }

  /** Returns the milliseconds until a frame has laid out the first chat of that gateway. */
  private long time(Runnable action, String connectionId) throws InterruptedException {
    Thread.sleep(700);
    var shown = new CompletableFuture<Long>();
    Runnable look =
        () -> {
          if (view.lookupAll(".title").stream()
              .anyMatch(
                  it ->
                      it instanceof Label title
                          && title.getText().equals(connectionId + " 0")
                          && title.getWidth() > 0)) {
            shown.complete(System.nanoTime());
          }
        };
    long start =
        onFx(
            () -> {
              long now = System.nanoTime();
              view.getScene().addPostLayoutPulseListener(look);
              action.run();
              Platform.requestNextPulse();
              return now;
            });
    long end = shown.orTimeout(1, TimeUnit.MINUTES).join();
    Platform.runLater(() -> view.getScene().removePostLayoutPulseListener(look));
    return TimeUnit.NANOSECONDS.toMillis(end - start);
  }

  private static <T> T onFx(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, Platform::runLater).join();
  }
}
