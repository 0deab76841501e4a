package wakeline.ui.shell;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.clipToBounds;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.link.LinkStatus;
import wakeline.net.Remedy;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.chat.list.SearchView;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.gateways.GatewayOverview;
import wakeline.ui.gateways.InboxCount;
import wakeline.ui.health.HealthPane;
import wakeline.ui.health.HealthTabIcon;
import wakeline.ui.inbox.InboxPane;
import wakeline.ui.jobs.JobsPane;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Logo;
import wakeline.ui.kit.Notice;
import wakeline.ui.watchdog.RestartNotices;
import wakeline.ui.watchdog.WatchdogPane;
import wakeline.ui.watchdog.WatchdogViewModel;

/** The panes of one open connection, with the rail beside them and the status bar below. */
final class Workspace extends BorderPane {
  private final ToggleGroup tabs = new ToggleGroup();
  private final VBox rail = styled(new VBox(railLogo()), "rail");
  private final StackPane shownPane = new StackPane();

  private final ObjectProperty<InboxCount> inboxCount =
      new SimpleObjectProperty<>(new InboxCount(0, 0));

  /** It is empty if the product has no chat. */
  private final Optional<ChatPane> chat;

  /** What the workspaces of all connections share. Its panes move to whichever is on screen. */
  record Shared(
      ConnectionManager connections,
      Executor background,
      GatewayOverview overview,
      Supplier<InboxPane> inbox,
      Supplier<SearchView> search,
      Consumer<String> resume) {}

  Workspace(Connection connection, Shared shared, FxBridge bridge) {
    Executor background = shared.background();
    ToggleButton inboxTab = addTab(MainView.INBOX, Feather.INBOX, shared.inbox(), _ -> {});
    // A property is bound weakly, so the overview does not keep a closed workspace alive.
    inboxCount.bind(shared.overview().inboxCount());
    inboxTab.setGraphic(
        styled(new StackPane(inboxTab.getGraphic(), InboxCount.badge(inboxCount)), "counted-icon"));
    inboxTab.accessibleHelpProperty().bind(inboxCount.map(InboxCount::text));
    chat =
        connection
            .chatsIfAny()
            .map(
                chats ->
                    new ChatPane(
                        chats, connection.downloads().orElseThrow(), bridge, shared.search()));
    chat.ifPresent(
        pane -> addTab(MainView.CHAT, Feather.MESSAGE_SQUARE, () -> pane, ChatPane::onShown));
    if (connection.jobs().isPresent()) {
      Consumer<String> openRun =
          id ->
              connection
                  .chats()
                  .openById(
                      id, bridge.onFxThread(chatId -> withChatPane(pane -> pane.open(chatId))));
      addTab(
          MainView.JOBS,
          Feather.CALENDAR,
          new Lazy<>(() -> new JobsPane(connection, background, bridge, openRun)),
          _ -> {});
    }
    var watchdog = new Lazy<>(() -> watchdogPane(connection, background, bridge));
    var navigation =
        new HealthPane.Navigation(
            key -> {
              showPane("Watchdog");
              watchdog.get().reveal(key);
            },
            chatId -> withChatPane(pane -> pane.open(chatId)));
    var health = new Lazy<>(() -> new HealthPane(connection, background, bridge, navigation));
    var connections =
        new Lazy<>(() -> new ConnectionsPane(shared.connections(), background, bridge));
    HealthTabIcon.install(
        addTab(MainView.HEALTH, Feather.ACTIVITY, health, _ -> {}),
        bridge.observe(connection.health().alarms()));
    ToggleButton watchdogTab = addTab("Watchdog", Feather.SHIELD, watchdog, WatchdogPane::refresh);
    ToggleButton connectionsTab =
        addTab(MainView.CONNECTIONS, Feather.SERVER, connections, ConnectionsPane::onShown);
    bridge
        .observe(connection.status())
        .map(LinkStatus::generation)
        .subscribe(
            (_, generation) -> {
              if (generation > 0 && watchdogTab.isSelected()) {
                watchdog.get().refresh();
              }
            });

    var statusBar =
        new LinkStatusBar(
            connection,
            bridge,
            () -> {
              connectionsTab.fire();
              if (connection.status().get().remedy() == Remedy.START_SERVER) {
                connections.get().offerToStartServer();
              } else {
                connections.get().focusSecret();
              }
            },
            () -> shared.resume().accept(connection.saved().id()));
    var timeline = new LinkTimelineView(bridge.observe(connection.timeline()));
    setLeft(rail);
    // A pane must neither push the status bar out of the window nor draw over it.
    shownPane.setMinSize(0, 0);
    clipToBounds(shownPane);
    setMinSize(0, 0);
    timeline.prefHeightProperty().bind(heightProperty().divide(4));
    ObservableValue<String> fallback = bridge.observe(connection.fallbackNotice());
    Node fallbackBanner = banner(fallback.map(it -> Notice.warn(it).orNullIfEmpty()));
    VBox.setVgrow(shownPane, Priority.ALWAYS);
    shownPane.setPrefHeight(0);
    // The history opens beside the rail, which needs the whole height of a small window.
    VBox center =
        addOnceVisible(new VBox(), shownPane, shownWhen(statusBar.timelineOpen(), timeline));
    center.setMinSize(0, 0);
    setCenter(center);
    setBottom(addOnceVisible(new VBox(), fallbackBanner, statusBar));
  }

  /** The logo gives up its room when the tabs would otherwise be cut off. */
  private static Node railLogo() {
    VBox box = styled(new VBox(new Logo(30)), "rail-logo");
    box.setMinHeight(0);
    box.heightProperty()
        .subscribe(height -> box.setVisible(height.doubleValue() >= box.prefHeight(-1) - 1));
    return box;
  }

  private static WatchdogPane watchdogPane(
      Connection connection, Executor background, FxBridge bridge) {
    return new WatchdogPane(
        new WatchdogViewModel(
            connection.watchdog(), connection.watchdogDrafts(), background, bridge),
        new RestartNotices(
            connection.pendingRestarts(), connection.supervision().restart(), bridge));
  }

  /** Shows the chat pane and acts on it, if there is one. */
  void withChatPane(Consumer<ChatPane> action) {
    chat.ifPresent(
        pane -> {
          showPane(MainView.CHAT);
          action.accept(pane);
        });
  }

  List<String> paneNames() {
    return tabs.getToggles().stream().map(tab -> ((ToggleButton) tab).getText()).toList();
  }

  ObservableValue<String> shownPaneName() {
    return tabs.selectedToggleProperty().map(tab -> ((ToggleButton) tab).getText());
  }

  /** Shows the pane if this product has it, and otherwise the first after the inbox. */
  void showPaneOrFirst(String name) {
    showPane(paneNames().contains(name) ? name : paneNames().get(1));
  }

  void showPane(String name) {
    int index = paneNames().indexOf(name);
    if (index >= 0) {
      ((ToggleButton) tabs.getToggles().get(index)).fire();
    }
  }

  private <P extends Region> ToggleButton addTab(
      String name, Ikon icon, Supplier<P> content, Consumer<P> onShown) {
    var tab = new ToggleButton(name, Icons.of(icon));
    tab.setId("tab-" + name.toLowerCase(Locale.ROOT));
    tab.setToggleGroup(tabs);
    rail.getChildren().add(tab);

    tab.setOnAction(
        _ -> {
          P pane = content.get();
          pane.setMinSize(0, 0);
          tab.setSelected(true);
          if (!shownPane.getChildren().contains(pane)) {
            shownPane.getChildren().setAll(pane);
          }
          tab.requestFocus();
          onShown.accept(pane);
        });
    return tab;
  }
}
