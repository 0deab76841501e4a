package wakeline.ui.shell;

import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import java.util.Locale;
import java.util.concurrent.Executor;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.connection.Connection;
import wakeline.connection.Switchboard;
import wakeline.link.LinkStatus;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Logo;
import wakeline.ui.watchdog.WatchdogPane;
import wakeline.ui.watchdog.WatchdogViewModel;

/** The panes of one open connection, with the rail beside them and the link strip below. */
final class Workspace extends BorderPane {
  private final ToggleGroup tabs = new ToggleGroup();
  private final StackPane shownPane = new StackPane();
  private final ChatPane chat;
  private final ToggleButton chatTab;

  Workspace(Connection connection, Switchboard switchboard, Executor background, FxBridge bridge) {
    chat = new ChatPane(connection.chats(), bridge);
    var watchdog = new WatchdogViewModel(connection.watchdog(), background, bridge);
    var connections = new ConnectionsPane(switchboard, background, bridge);
    chatTab = tab("Chat", Feather.MESSAGE_SQUARE, chat, chat::focusComposer);
    ToggleButton watchdogTab =
        tab("Watchdog", Feather.SHIELD, new WatchdogPane(watchdog), watchdog::refresh);
    ToggleButton connectionsTab =
        tab("Connections", Feather.SERVER, connections, connections::shown);
    bridge
        .observe(connection.status())
        .map(LinkStatus::generation)
        .subscribe(
            (_, generation) -> {
              if (generation > 0 && watchdogTab.isSelected()) {
                watchdog.refresh();
              }
            });

    var strip =
        new LinkStrip(
            connection,
            bridge,
            () -> {
              connectionsTab.fire();
              connections.focusSecret();
            });
    var timeline = new TimelineView(bridge.observe(connection.timeline()));
    setLeft(
        styled(
            new VBox(
                styled(new VBox(new Logo(30)), "rail-logo"), chatTab, watchdogTab, connectionsTab),
            "rail"));
    setCenter(shownPane);
    // However much a pane wants, it must neither push the strip out of the window nor draw over it.
    shownPane.setMinSize(0, 0);
    shownPane
        .layoutBoundsProperty()
        .subscribe(
            bounds -> shownPane.setClip(new Rectangle(bounds.getWidth(), bounds.getHeight())));
    timeline.prefHeightProperty().bind(heightProperty().divide(4));
    setBottom(new VBox(shownWhen(strip.timelineOpen(), timeline), strip));
    chatTab.fire();
  }

  void newChat() {
    chatTab.fire();
    chat.newChat();
  }

  void focusComposer() {
    chat.focusComposer();
  }

  void showPane(int index) {
    ((ToggleButton) tabs.getToggles().get(index)).fire();
  }

  private ToggleButton tab(String name, Ikon icon, Region pane, Runnable shown) {
    var tab = new ToggleButton(name, new FontIcon(icon));
    tab.setId("tab-" + name.toLowerCase(Locale.ROOT));
    tab.setToggleGroup(tabs);

    pane.setMinSize(0, 0);
    tab.setOnAction(
        _ -> {
          tab.setSelected(true);
          shownPane.getChildren().setAll(pane);
          tab.requestFocus();
          shown.run();
        });
    return tab;
  }
}
