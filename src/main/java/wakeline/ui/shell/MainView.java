package wakeline.ui.shell;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.dismissibleBanner;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.inbox.InboxItem;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.chat.list.SearchTarget;
import wakeline.ui.chat.list.SearchView;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.connect.WelcomePane;
import wakeline.ui.faults.FaultBar;
import wakeline.ui.faults.FaultInjector;
import wakeline.ui.gateways.GatewayBar;
import wakeline.ui.gateways.GatewayOverview;
import wakeline.ui.inbox.InboxPane;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;

/** Shows the welcome screen, the list of connections, or the workspace of one connection. */
public final class MainView extends BorderPane {
  public static final String INBOX = "Inbox";
  public static final String CHAT = "Chat";
  static final String JOBS = "Jobs";
  public static final String HEALTH = "Health";
  static final String CONNECTIONS = "Connections";

  private final ConnectionManager connectionManager;
  private final FaultInjector faults;
  private final Executor background;
  private final FxBridge bridge;
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> saveProblem = new SimpleObjectProperty<>();
  private final BorderPane content = new BorderPane();

  private final ObjectProperty<Optional<Connection>> shown =
      new SimpleObjectProperty<>(Optional.empty());
  private final GatewayOverview overview;
  private final Workspace.Shared shared;

  /** A workspace is built when its connection is first shown, and kept until that is closed. */
  private final Map<Connection, OpenWorkspace> workspaces = new HashMap<>();

  /** This bridge closes with the first screen. */
  private FxBridge firstScreenBridge;

  /** The bridge closes with the workspace, so that a closed connection's views can be freed. */
  private record OpenWorkspace(Workspace view, FxBridge bridge) {}

  public MainView(
      ConnectionManager connectionManager,
      FaultInjector faults,
      Executor background,
      FxBridge bridge) {
    this.connectionManager = connectionManager;
    this.faults = faults;
    this.background = background;
    this.bridge = bridge;
    this.firstScreenBridge = new FxBridge(bridge);
    overview = new GatewayOverview(connectionManager.state(), bridge);
    shared =
        new Workspace.Shared(
            connectionManager,
            background,
            overview,
            new Lazy<>(() -> new InboxPane(overview, bridge, this::goTo)),
            new Lazy<>(() -> new SearchView(this::searchTargets, bridge, this::openHit)),
            id -> setPaused(id, false));
    content.setTop(
        new GatewayBar(overview, new GatewayBar.Actions(this::showGateway, this::setPaused)));
    addStylesheet(this, MainView.class, "shell.css");
    content.setMinSize(0, 0);
    setTop(addOnceVisible(new VBox(), dismissibleBanner(notice), banner(saveProblem)));
    setCenter(content);
    overview.connections().subscribe(_ -> update());
  }

  /** Shows a notice about the app itself above everything else, until it is dismissed. */
  public void showNotice(Notice next) {
    notice.set(next);
  }

  /** Shows above everything else why the database cannot save. An empty text hides it. */
  public void showSaveProblem(String problem) {
    saveProblem.set(Notice.bad(problem).orNullIfEmpty());
  }

  /** Returns the connection that is on screen. */
  public ObservableValue<Optional<Connection>> connection() {
    return shown;
  }

  public GatewayOverview overview() {
    return overview;
  }

  public void showGateway(String connectionId) {
    connectionManager.show(connectionId, this::report);
    update();
  }

  /** Shows the open gateway that is this many places further on, going round. */
  public void showNextGateway(int offset) {
    List<Connection> open = connectionManager.state().get().open();
    shown
        .get()
        .filter(open::contains)
        .ifPresent(
            it ->
                showGateway(
                    open.get(Math.floorMod(open.indexOf(it) + offset, open.size())).saved().id()));
  }

  public void setPaused(String connectionId, boolean paused) {
    connectionManager.setPaused(connectionId, paused, this::report);
  }

  /** Shows what an item of any open gateway's inbox is about. */
  public void goTo(String connectionId, InboxItem item) {
    String chatId = item.chatId();
    if (!chatId.isEmpty()) {
      withChat(connectionId, chatId, pane -> pane.open(chatId));
    } else if (connectionManager.state().get().find(connectionId).isPresent()) {
      showGateway(connectionId);
      showPane(item.kind() == InboxItem.Kind.JOB ? JOBS : HEALTH);
    }
  }

  private void openHit(String connectionId, SearchHit hit, SearchQuery query) {
    withChat(connectionId, hit.chatId(), pane -> pane.openHit(hit, query));
  }

  private void withChat(String connectionId, String chatId, Consumer<ChatPane> action) {
    connectionManager
        .state()
        .get()
        .find(connectionId)
        .ifPresent(
            connection -> {
              // The chat that was open there would otherwise be attached and marked as read.
              connection.chats().open(chatId);
              if (!shown.get().equals(Optional.of(connection))) {
                showGateway(connectionId);
              }
              withChatPane(action);
            });
  }

  private List<SearchTarget> searchTargets() {
    return Stream.concat(shown.get().stream(), connectionManager.state().get().open().stream())
        .distinct()
        .flatMap(
            it ->
                it
                    .chatsIfAny()
                    .map(
                        chats ->
                            new SearchTarget(it.saved().id(), it.saved().name(), chats.search()))
                    .stream())
        .toList();
  }

  private void report(ConnectionManager.Result result) {
    if (result instanceof ConnectionManager.Result.Failed(String message)) {
      bridge.execute(() -> showNotice(Notice.bad(message)));
    }
  }

  /** Returns the names of the panes from the top. There are none until a connection is open. */
  public ObservableValue<List<String>> paneNames() {
    return content
        .centerProperty()
        .map(center -> center instanceof Workspace it ? it.paneNames() : List.<String>of())
        .orElse(List.of());
  }

  /** Returns the name of the pane that is shown, or an empty text. */
  public ObservableValue<String> shownPaneName() {
    return content
        .centerProperty()
        .flatMap(center -> center instanceof Workspace it ? it.shownPaneName() : null)
        .orElse("");
  }

  public void showPane(String name) {
    if (content.getCenter() instanceof Workspace workspace) {
      workspace.showPane(name);
    }
  }

  /** Shows the chat pane and acts on it, if there is one. */
  public void withChatPane(Consumer<ChatPane> action) {
    if (content.getCenter() instanceof Workspace workspace) {
      workspace.withChatPane(action);
    }
  }

  private void update() {
    ConnectionManager.State state = connectionManager.state().get();
    if (!state.loaded()) {
      return;
    }
    if (state.shown().isEmpty()) {
      shown.set(Optional.empty());
      showFirstScreen(state);
    } else if (!state.shown().equals(shown.get())) {
      showWorkspace(state.shown().get());
    }
    for (Connection closed :
        workspaces.keySet().stream().filter(it -> !state.open().contains(it)).toList()) {
      Objects.requireNonNull(workspaces.remove(closed)).bridge().close();
    }
  }

  private void showWorkspace(Connection connection) {
    firstScreenBridge.close();
    Workspace workspace = workspaces.computeIfAbsent(connection, this::createWorkspace).view();
    // The user stays in the same pane, unless a connection has just been saved or chosen there.
    String pane = shownPaneName().getValue();
    boolean pausedOrResumed =
        shown
            .get()
            .filter(
                it ->
                    it.saved().id().equals(connection.saved().id())
                        && it.isPaused() != connection.isPaused())
            .isPresent();
    boolean staysInPane = pausedOrResumed || !pane.equals(CONNECTIONS);

    content.setCenter(workspace);
    workspace.showPaneOrFirst(staysInPane ? pane : CHAT);
    shown.set(Optional.of(connection));
  }

  private OpenWorkspace createWorkspace(Connection connection) {
    var own = new FxBridge(bridge);
    var workspace = new Workspace(connection, shared, own);
    // The bar is added last, so that the default focus does not land on "Crash".
    if (connection.saved().isDemo()) {
      workspace.setTop(new FaultBar(faults, own));
    }
    return new OpenWorkspace(workspace, own);
  }

  private void showFirstScreen(ConnectionManager.State state) {
    firstScreenBridge.close();
    firstScreenBridge = new FxBridge(bridge);
    if (state.saved().stream().allMatch(saved -> saved.isDemo())) {
      content.setCenter(
          new WelcomePane(connectionManager, background, firstScreenBridge, this::showConnections));
    } else {
      showConnections();
    }
  }

  private void showConnections() {
    var pane = new ConnectionsPane(connectionManager, background, firstScreenBridge);
    content.setCenter(pane);
    pane.onShown();
  }
}
