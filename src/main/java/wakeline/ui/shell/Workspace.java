package wakeline.ui.shell;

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
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.link.LinkStatus;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.health.HealthPane;
import wakeline.ui.health.HealthTabIcon;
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
  private final VBox rail = styled(new VBox(styled(new VBox(new Logo(30)), "rail-logo")), "rail");
  private final StackPane shownPane = new StackPane();

  /** It is empty if the product has no chat. */
  private final Optional<ChatPane> chat;

  Workspace(
      Connection connection,
      ConnectionManager connectionManager,
      Executor background,
      FxBridge bridge) {
    chat = connection.chatsIfAny().map(chats -> new ChatPane(chats, bridge));
    chat.ifPresent(
        pane -> addTab(MainView.CHAT, Feather.MESSAGE_SQUARE, () -> pane, ChatPane::focusComposer));
    var watchdog = new Lazy<>(() -> watchdogPane(connection, background, bridge));
    var navigation =
        new HealthPane.Navigation(
            key -> {
              showPane("Watchdog");
              watchdog.get().reveal(key);
            },
            chatId -> withChatPane(pane -> pane.open(chatId)));
    var health = new Lazy<>(() -> new HealthPane(connection, background, bridge, navigation));
    var connections = new Lazy<>(() -> new ConnectionsPane(connectionManager, background, bridge));
    HealthTabIcon.install(
        addTab(MainView.HEALTH, Feather.ACTIVITY, health, _ -> {}),
        bridge.observe(connection.health().alarms()));
    ToggleButton watchdogTab = addTab("Watchdog", Feather.SHIELD, watchdog, WatchdogPane::refresh);
    ToggleButton connectionsTab =
        addTab("Connections", Feather.SERVER, connections, ConnectionsPane::onShown);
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
              connections.get().focusSecret();
            });
    var timeline = new LinkTimelineView(bridge.observe(connection.timeline()));
    setLeft(rail);
    setCenter(shownPane);
    // A pane must neither push the status bar out of the window nor draw over it.
    shownPane.setMinSize(0, 0);
    clipToBounds(shownPane);
    setMinSize(0, 0);
    timeline.prefHeightProperty().bind(heightProperty().divide(4));
    ObservableValue<String> fallback = bridge.observe(connection.fallbackNotice());
    Node fallbackBanner = banner(fallback.map(it -> Notice.warn(it).orNullIfEmpty()));
    setBottom(new VBox(fallbackBanner, shownWhen(statusBar.timelineOpen(), timeline), statusBar));
    showPane(paneNames().getFirst());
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

  void focusComposer() {
    chat.ifPresent(ChatPane::focusComposer);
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
          shownPane.getChildren().setAll(pane);
          tab.requestFocus();
          onShown.accept(pane);
        });
    return tab;
  }
}
