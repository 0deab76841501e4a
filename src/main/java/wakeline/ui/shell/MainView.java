package wakeline.ui.shell;

import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.connect.WelcomePane;
import wakeline.ui.faults.FaultBar;
import wakeline.ui.faults.FaultInjector;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;

/** The window's content: the first screen, or the workspace of whichever connection is open. */
public final class MainView extends BorderPane {
  public static final String CHAT = "Chat";
  public static final String HEALTH = "Health";

  private final ConnectionManager connectionManager;
  private final FaultInjector faults;
  private final Executor background;
  private final FxBridge bridge;
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> saveProblem = new SimpleObjectProperty<>();
  private final BorderPane content = new BorderPane();
  private final ReadOnlyObjectWrapper<Optional<Connection>> open =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  /** Closed with the content that it serves, so that a closed connection's views can be freed. */
  private FxBridge contentBridge;

  public MainView(
      ConnectionManager connectionManager,
      FaultInjector faults,
      Executor background,
      FxBridge bridge) {
    this.connectionManager = connectionManager;
    this.faults = faults;
    this.background = background;
    this.bridge = bridge;
    this.contentBridge = new FxBridge(bridge);
    addStylesheet(this, MainView.class, "shell.css");
    content.setMinSize(0, 0);
    setTop(
        new VBox(
            banner(notice, closeButton("Dismiss", () -> notice.set(null))), banner(saveProblem)));
    setCenter(content);
    bridge.observe(connectionManager.state()).subscribe(this::show);
  }

  /** Tells of the app itself, above everything else, until it is dismissed. */
  public void showNotice(Notice next) {
    notice.set(next);
  }

  /** Says above everything else that the database refuses to save. Empty takes that back. */
  public void showSaveProblem(String problem) {
    saveProblem.set(Notice.bad(problem).orNullIfEmpty());
  }

  public ObservableValue<Optional<Connection>> connection() {
    return open.getReadOnlyProperty();
  }

  /** The rail's panes from the top. There are none until a connection is open. */
  public ObservableValue<List<String>> paneNames() {
    return content
        .centerProperty()
        .map(shown -> shown instanceof Workspace it ? it.paneNames() : List.<String>of())
        .orElse(List.of());
  }

  /** The name of the pane that is shown, or empty. */
  public ObservableValue<String> shownPaneName() {
    return content
        .centerProperty()
        .flatMap(
            shown ->
                shown instanceof Workspace it ? it.shownPaneName() : new SimpleObjectProperty<>(""))
        .orElse("");
  }

  public void showPane(String name) {
    if (content.getCenter() instanceof Workspace shown && shown.paneNames().contains(name)) {
      shown.showPane(shown.paneNames().indexOf(name));
    }
  }

  /** Shows the chat pane and acts on it, if there is one. */
  public void withChatPane(Consumer<ChatPane> action) {
    if (content.getCenter() instanceof Workspace shown) {
      shown.withChatPane(action);
    }
  }

  private void show(ConnectionManager.State board) {
    if (!board.loaded() || (board.open().isPresent() && board.open().equals(open.get()))) {
      return;
    }
    open.set(board.open());
    contentBridge.close();
    contentBridge = new FxBridge(bridge);
    content.setTop(null);
    if (board.open().isPresent()) {
      Connection connection = board.open().get();
      var workspace = new Workspace(connection, connectionManager, background, contentBridge);
      workspace.setMinSize(0, 0);
      content.setCenter(workspace);
      // Added last, so that a focus with nowhere to go does not land on "Crash".
      if (connection.saved().isDemo()) {
        content.setTop(new FaultBar(faults, contentBridge));
      }
      workspace.focusComposer();
    } else if (board.saved().stream().allMatch(saved -> saved.isDemo())) {
      content.setCenter(
          new WelcomePane(connectionManager, background, contentBridge, this::showConnections));
    } else {
      showConnections();
    }
  }

  private void showConnections() {
    var shownPaneName = new ConnectionsPane(connectionManager, background, contentBridge);
    content.setCenter(shownPaneName);
    shownPaneName.onShown();
  }
}
