package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.awaitility.core.ThrowingRunnable;
import org.fxmisc.richtext.GenericStyledArea;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import wakeline.desktop.AppFolders;
import wakeline.desktop.preferences.PreferencesFile;
import wakeline.ui.chat.list.ListEntry;
import wakeline.ui.window.AppWindow;

/** The whole app in a headless window, used as a person would. Every look awaits its condition. */
final class AppRobot implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(40);

  private final FxRobot robot = new FxRobot();

  /** Stands in for Hermes's usual port, so that the app never finds the developer's own. */
  private final HttpServer noHermes =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  private final DesktopApp app;
  private final Stage stage;
  private final AppWindow window;
  private volatile boolean quit;

  AppRobot(Path home) throws IOException, TimeoutException {
    this(home, "");
  }

  /** On a desktop whose session bus has this address. */
  AppRobot(Path home, String bus) throws IOException, TimeoutException {
    this(home, bus, false);
  }

  /** As on a machine whose database opens faster than its window. */
  static AppRobot onceConnectionsAreOpen(Path home) throws IOException, TimeoutException {
    return new AppRobot(home, "", true);
  }

  private AppRobot(Path home, String bus, boolean awaitConnections)
      throws IOException, TimeoutException {
    FxToolkit.registerPrimaryStage();
    noHermes.start();
    var environment =
        Map.of(
            "DBUS_SESSION_BUS_ADDRESS",
            bus,
            "WAKELINE_HOME",
            home.toString(),
            "HOME",
            home.toString(),
            "WAKELINE_KEYCHAIN",
            "off",
            "WAKELINE_HERMES",
            home.resolve("no-hermes").toString(),
            "WAKELINE_HERMES_PORT",
            Integer.toString(noHermes.getAddress().getPort()));
    app =
        new DesktopApp(environment, new PreferencesFile(AppFolders.of(environment)).load(), false);
    if (awaitConnections) {
      eventually(
          () ->
              assertThat(app.connections().shown())
                  .hasValueSatisfying(it -> assertThat(it.chats().view().get().id()).isNotEmpty()));
    }
    stage = onFx(Stage::new);
    window = onFx(() -> app.window(stage, () -> quit = true));
    robot.interact(() -> window.show(false));
    robot.interact(window::joinTray);
    robot.targetWindow(stage);
  }

  AppRobot connect(Object address, String token) {
    return fill("#address", address.toString())
        .click("Connect")
        .see(" token")
        .fill("#token", token)
        .click("Connect");
  }

  /** Presses the button with this text or {@code #id}, once it is there and enabled. */
  AppRobot click(String name) {
    eventually(() -> onFx(() -> press(name)));
    return this;
  }

  AppRobot fill(String id, String text) {
    eventually(
        () ->
            onFx(
                () -> {
                  var input = (TextInputControl) find(id);
                  assertThat(input.isDisabled()).isFalse();
                  input.requestFocus();
                  input.replaceText(0, input.getLength(), text);
                  return input;
                }));
    return this;
  }

  /** Puts the text in the message box and presses Enter. */
  AppRobot say(String text) {
    fill("#composer", text).press(KeyCode.ENTER);
    return seeBox("");
  }

  /** Sends the text, and types on before the disk can have answered. */
  AppRobot sayAndTypeOn(String text, String more) {
    fill("#composer", text);
    onFx(
        () -> {
          var box = (TextInputControl) find("#composer");
          press("Send");
          box.appendText(more);
          return box;
        });
    return seeBox(more);
  }

  AppRobot press(KeyCode... keys) {
    robot.push(keys);
    return this;
  }

  /** Clicks the chat with this title in the list. */
  AppRobot select(String title) {
    robot.clickOn(onFx(() -> robot.from(find("#chats")).lookup(title).<Node>query()));
    return this;
  }

  /** Adds the chat with this title to the selection. A headless click has no modifier keys. */
  AppRobot selectAlso(String title) {
    robot.interact(
        () -> {
          var list = (ListView<?>) find("#chats");
          IntStream.range(0, list.getItems().size())
              .filter(
                  i ->
                      list.getItems().get(i) instanceof ListEntry.ChatEntry(var row)
                          && row.title().equals(title))
              .forEach(list.getSelectionModel()::select);
        });
    return this;
  }

  /** Clicks a chat in the list by its place from the top, once the list is that long. */
  AppRobot selectRow(int index) {
    var list = (ListView<?>) onFx(() -> find("#chats"));
    Callable<List<String>> titles =
        () ->
            list.getItems().stream()
                .flatMap(
                    it ->
                        it instanceof ListEntry.ChatEntry(var row)
                            ? Stream.of(row.title())
                            : Stream.empty())
                .toList();
    eventually(() -> assertThat(onFx(titles)).hasSizeGreaterThan(index));
    return select(onFx(titles).get(index));
  }

  AppRobot scrollToTop() {
    robot.interact(() -> find("#transcript").requestFocus());
    return press(KeyCode.SHORTCUT, KeyCode.HOME);
  }

  AppRobot type(String text) {
    robot.write(text);
    return this;
  }

  /** Awaits these words anywhere in the window, in this order. */
  AppRobot see(String... words) {
    eventually(() -> assertThat(screen()).containsSubsequence(words));
    return this;
  }

  AppRobot seeNo(String words) {
    eventually(() -> assertThat(screen()).doesNotContain(words));
    return this;
  }

  AppRobot seeBox(String text) {
    eventually(
        () ->
            assertThat(onFx(() -> ((TextInputControl) find("#composer")).getText()))
                .isEqualTo(text));
    return this;
  }

  /** Chooses an item of the menu bar. */
  AppRobot choose(String item) {
    robot.interact(() -> menuItem(item).fire());
    return this;
  }

  MenuItem menuItem(String text) {
    return ((MenuBar) find(".menu-bar"))
        .getMenus().stream()
            .flatMap(menu -> menu.getItems().stream())
            .filter(it -> text.equals(it.getText()))
            .findFirst()
            .orElseThrow();
  }

  /** Chooses an item of the menu button with this id. */
  AppRobot chooseIn(String id, String item) {
    robot.interact(
        () ->
            ((MenuButton) find(id))
                .getItems().stream()
                    .filter(it -> item.equals(it.getText()))
                    .findFirst()
                    .orElseThrow()
                    .fire());
    return this;
  }

  /**
   * Puts the transcript's caret at the first place with these words, opens the menu with Enter, and
   * chooses an item.
   */
  AppRobot chooseAt(String words, String item) {
    robot.interact(
        () -> {
          var area = (GenericStyledArea<?, ?, ?>) find("#transcript");
          area.requestFocus();
          area.moveTo(area.getText().indexOf(words));
        });
    eventually(
        () ->
            assertThat(
                    onFx(() -> ((GenericStyledArea<?, ?, ?>) find("#transcript")).getCaretBounds()))
                .isPresent());
    press(KeyCode.ENTER);
    robot.interact(
        () -> {
          var menu =
              (ContextMenu)
                  Window.getWindows().stream()
                      .filter(ContextMenu.class::isInstance)
                      .findFirst()
                      .orElseThrow();
          menu.hide();
          menu.getItems().stream()
              .filter(it -> item.equals(it.getText()))
              .findFirst()
              .orElseThrow()
              .fire();
        });
    return this;
  }

  /** Pastes a file into the message box. */
  AppRobot paste(Path file) {
    fill("#composer", "");
    robot.interact(
        () -> {
          Clipboard.getSystemClipboard()
              .setContent(Map.of(DataFormat.FILES, List.of(file.toFile())));
          ((TextInputControl) find("#composer")).paste();
        });
    return this;
  }

  /** Awaits the end of the turn, and of anything else that the chat is doing. */
  AppRobot awaitIdle() {
    eventually(
        () -> {
          assertThat(onFx(() -> find("#stop-turn").isVisible())).as("a turn runs").isFalse();
          assertThat(screen())
              .doesNotContain("You  ·  ", "Taking the chat back", "making the branch");
        });
    return this;
  }

  AppRobot awaitButton(String name) {
    eventually(() -> onFx(() -> button(name)));
    return this;
  }

  /** The window that is open beside the main one. */
  Stage sideWindow() {
    return onFx(
        () ->
            Window.getWindows().stream()
                .filter(it -> it instanceof Stage side && stage.equals(side.getOwner()))
                .map(Stage.class::cast)
                .findFirst()
                .orElseThrow());
  }

  boolean hasQuit() {
    return quit;
  }

  Stage stage() {
    return stage;
  }

  String transcript() {
    return onFx(() -> ((GenericStyledArea<?, ?, ?>) find("#transcript")).getText());
  }

  static void eventually(ThrowingRunnable assertion) {
    await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(25)).untilAsserted(assertion);
  }

  @Override
  public void close() {
    robot.interact(window::quit);
    app.close();
    noHermes.stop(0);
  }

  private ButtonBase press(String name) {
    ButtonBase button = button(name);
    button.fire();
    return button;
  }

  private ButtonBase button(String name) {
    var button =
        stage.getScene().getRoot().lookupAll("*").stream()
            .filter(node -> node instanceof ButtonBase && isShowing(node) && !node.isDisabled())
            .map(ButtonBase.class::cast)
            .filter(
                it ->
                    name.equals(it.getText())
                        || name.equals("#" + it.getId())
                        || name.equals(it.getAccessibleText()))
            .findFirst();
    assertThat(button).as("an enabled button %s", name).isPresent();
    return button.get();
  }

  private Node find(String id) {
    Node node = stage.getScene().lookup(id);
    assertThat(node).as(id).isNotNull();
    return node;
  }

  private String screen() {
    return onFx(() -> words(stage.getScene().getRoot()));
  }

  private static String words(Node node) {
    return switch (node) {
      case Node hidden when !hidden.isVisible() -> "";
      case GenericStyledArea<?, ?, ?> area ->
          area.getText()
              + "\n"
              + Stream.of(".file-card", ".task")
                  .flatMap(it -> area.lookupAll(it).stream())
                  .sorted(Comparator.comparingDouble(it -> it.localToScene(0, 0).getY()))
                  .map(AppRobot::words)
                  .collect(Collectors.joining());
      case Parent parent ->
          (parent instanceof Labeled labeled ? Objects.toString(labeled.getText(), "") + "\n" : "")
              + parent.getChildrenUnmodifiable().stream()
                  .map(AppRobot::words)
                  .collect(Collectors.joining());
      default -> "";
    };
  }

  private static boolean isShowing(Node node) {
    return node == null || (node.isVisible() && isShowing(node.getParent()));
  }

  static <T> T onFx(Callable<T> work) {
    var result = new CompletableFuture<T>();
    Platform.runLater(
        () -> {
          try {
            result.complete(work.call());
          } catch (Exception | AssertionError e) {
            result.completeExceptionally(e);
          }
        });
    try {
      return result.join();
    } catch (CompletionException e) {
      throw new AssertionError(e.getCause().getMessage(), e.getCause());
    }
  }
}
