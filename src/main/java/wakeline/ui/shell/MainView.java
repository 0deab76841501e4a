package wakeline.ui.shell;

import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.dismissibleBanner;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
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

/** Shows the welcome screen, the list of connections, or the open connection's workspace. */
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

  private final ObjectProperty<Optional<Connection>> open =
      new SimpleObjectProperty<>(Optional.empty());

  /** This bridge closes with the content, so that a closed connection's views can be freed. */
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
    setTop(new VBox(dismissibleBanner(notice), banner(saveProblem)));
    setCenter(content);
    bridge.observe(connectionManager.state()).subscribe(this::show);
  }

  /** Shows a notice about the app itself above everything else, until it is dismissed. */
  public void showNotice(Notice next) {
    notice.set(next);
  }

  /** Shows above everything else why the database cannot save. An empty text hides it. */
  public void showSaveProblem(String problem) {
    saveProblem.set(Notice.bad(problem).orNullIfEmpty());
  }

  public ObservableValue<Optional<Connection>> connection() {
    return open;
  }

  /** Returns the names of the panes from the top. There are none until a connection is open. */
  public ObservableValue<List<String>> paneNames() {
    return content
        .centerProperty()
        .map(shown -> shown instanceof Workspace it ? it.paneNames() : List.<String>of())
        .orElse(List.of());
  }

  /** Returns the name of the pane that is shown, or an empty text. */
  public ObservableValue<String> shownPaneName() {
    return content
        .centerProperty()
        .flatMap(shown -> shown instanceof Workspace it ? it.shownPaneName() : null)
        .orElse("");
  }

  public void showPane(String name) {
    if (content.getCenter() instanceof Workspace shown) {
      shown.showPane(name);
    }
  }

  /** Shows the chat pane and acts on it, if there is one. */
  public void withChatPane(Consumer<ChatPane> action) {
    if (content.getCenter() instanceof Workspace shown) {
      shown.withChatPane(action);
    }
  }

  private void show(ConnectionManager.State state) {
    if (!state.loaded() || (state.open().isPresent() && state.open().equals(open.get()))) {
      return;
    }
    open.set(state.open());
    contentBridge.close();
    contentBridge = new FxBridge(bridge);
    content.setTop(null);
    if (state.open().isPresent()) {
      Connection connection = state.open().get();
      var workspace = new Workspace(connection, connectionManager, background, contentBridge);
      content.setCenter(workspace);
      // The bar is added last, so that the default focus does not land on "Crash".
      if (connection.saved().isDemo()) {
        content.setTop(new FaultBar(faults, contentBridge));
      }
      workspace.focusComposer();
    } else if (state.saved().stream().allMatch(saved -> saved.isDemo())) {
      content.setCenter(
          new WelcomePane(connectionManager, background, contentBridge, this::showConnections));
    } else {
      showConnections();
    }
  }

  private void showConnections() {
    var pane = new ConnectionsPane(connectionManager, background, contentBridge);
    content.setCenter(pane);
    pane.onShown();
  }
}
