package wakeline.ui.window;

import static javafx.scene.input.KeyCombination.keyCombination;
import static wakeline.ui.kit.Widgets.menuItem;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.Property;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import wakeline.connection.ConnectionManager;
import wakeline.desktop.preferences.Preferences;
import wakeline.gateway.SavedConnection;
import wakeline.io.OperatingSystem;
import wakeline.ui.chat.ChatPane;
import wakeline.ui.chat.request.RequestPanel;
import wakeline.ui.shell.MainView;

/** Builds the menu bar, which is also the only list of the window's shortcuts. */
final class AppMenuBar {
  private final MainView view;
  private final Property<Preferences> preferences;
  private final Menu gatewayMenu = new Menu("_Gateway");
  private final Menu viewMenu = new Menu("_View");
  private final MenuBar bar = new MenuBar();

  /** What the menus ask of the window. */
  interface WindowActions {
    void showPreferences();

    void showShortcuts();

    void showAbout();

    void closeWindow();

    void quit();
  }

  AppMenuBar(
      MainView view,
      Property<Preferences> preferences,
      WindowActions window,
      SupportActions support) {
    this.view = view;
    this.preferences = preferences;
    Menu file =
        menu(
            "_File",
            chatItem("New Chat", "Shortcut+N", ChatPane::newChat),
            chatItem("Attach Files…", "Shortcut+O", ChatPane::attachFiles),
            chatItem("Export Chat…", "Shortcut+Shift+S", ChatPane::exportChat),
            new SeparatorMenuItem(),
            item("Preferences…", "Shortcut+Comma", window::showPreferences),
            new SeparatorMenuItem(),
            item("Close Window", "Shortcut+W", window::closeWindow));
    // On macOS the application's own menu has Quit, which asks the window to close.
    if (OperatingSystem.current() != OperatingSystem.MAC) {
      file.getItems().add(item("Quit", "Shortcut+Q", window::quit));
    }
    Menu chat =
        menu(
            "_Chat",
            chatItem("Find…", "Shortcut+F", ChatPane::search),
            chatItem(
                "Go to Waiting Request", RequestPanel.ANSWER_KEY.getName(), ChatPane::focusRequest),
            chatItem("Go to Message Box", "Shortcut+L", ChatPane::focusComposer),
            chatItem("Next Chat", "Shortcut+Page Down", ChatPane::nextChat),
            chatItem("Previous Chat", "Shortcut+Page Up", ChatPane::previousChat),
            new SeparatorMenuItem(),
            chatItem("Stop the Turn", "Shortcut+Period", ChatPane::stopTurn),
            chatItem("Choose Model…", "Shortcut+Shift+M", ChatPane::pickModel),
            new SeparatorMenuItem(),
            chatItem("Edit Last Message", "Shortcut+E", ChatPane::editLastMessage),
            chatItem("Regenerate Last Reply", "Shortcut+Shift+E", ChatPane::regenerateLastReply),
            chatItem("Undo Last Turn…", "", ChatPane::undoLastTurn),
            chatItem("Branch", "", ChatPane::branchChat),
            chatItem("Compress…", "", ChatPane::compressChat),
            new SeparatorMenuItem(),
            chatItem("Rename…", "Shortcut+Shift+R", ChatPane::renameChat),
            chatItem("Pin or Unpin", "Shortcut+Shift+P", ChatPane::togglePinned),
            chatItem("Archive or Unarchive", "", ChatPane::toggleArchived),
            chatItem("Delete…", "", ChatPane::deleteChat));
    Menu help =
        menu(
            "_Help",
            item("Keyboard Shortcuts", "Shortcut+Slash", window::showShortcuts),
            item("Open Log Folder", "", support::openLogFolder),
            item("Save Diagnostics…", "", support::saveDiagnostics),
            new SeparatorMenuItem(),
            item("About Wakeline", "", window::showAbout));
    view.paneNames().subscribe(this::listPanes);
    view.overview().connections().subscribe(this::listGateways);
    bar.getMenus().addAll(file, chat, gatewayMenu, viewMenu, help);
    bar.setUseSystemMenuBar(true);
  }

  MenuBar bar() {
    return bar;
  }

  /** A menu item has one shortcut, and keyboards have several keys for plus and minus. */
  void addZoomKeys(Scene scene) {
    Map.of("Plus", 1, "Shift+Equals", 1, "Add", 1, "Subtract", -1)
        .forEach(
            (key, steps) ->
                scene.getAccelerators().put(keyCombination("Shortcut+" + key), () -> zoom(steps)));
  }

  private void listGateways(ConnectionManager.State connections) {
    var items = new ArrayList<MenuItem>();
    items.add(item("Next Gateway", "Shortcut+G", () -> view.showNextGateway(1)));
    items.add(item("Previous Gateway", "Shortcut+Shift+G", () -> view.showNextGateway(-1)));
    items.forEach(item -> item.setDisable(connections.open().size() < 2));
    connections
        .shown()
        .ifPresent(
            it ->
                items.add(
                    item(
                        it.isPaused() ? "Resume This Gateway" : "Pause This Gateway",
                        "",
                        () -> view.setPaused(it.saved().id(), !it.isPaused()))));
    items.add(new SeparatorMenuItem());
    connections.live().forEach(it -> items.add(gatewayItem(it.saved(), "")));
    connections.paused().forEach(it -> items.add(gatewayItem(it, " (paused)")));
    gatewayMenu.getItems().setAll(items);
  }

  private MenuItem gatewayItem(SavedConnection saved, String suffix) {
    MenuItem item = menuItem(saved.name() + suffix, () -> view.showGateway(saved.id()));
    item.setMnemonicParsing(false);
    return item;
  }

  private void listPanes(List<String> names) {
    var items = new ArrayList<MenuItem>();
    for (String name : names) {
      // The inbox comes first, so the other panes are numbered from one.
      items.add(
          item(
              name,
              "Shortcut+" + (items.isEmpty() ? "I" : items.size()),
              () -> view.showPane(name)));
    }
    if (!names.isEmpty()) {
      items.add(new SeparatorMenuItem());
    }
    items.add(item("Larger Text", "Shortcut+Equals", () -> zoom(1)));
    items.add(item("Smaller Text", "Shortcut+Minus", () -> zoom(-1)));
    items.add(item("Normal Text Size", "Shortcut+0", this::resetZoom));
    viewMenu.getItems().setAll(items);
  }

  private void zoom(int steps) {
    preferences.setValue(preferences.getValue().zoomed(steps));
  }

  private void resetZoom() {
    preferences.setValue(preferences.getValue().withZoom(100));
  }

  private MenuItem chatItem(String label, String keys, Consumer<ChatPane> action) {
    MenuItem item = item(label, keys, () -> view.withChatPane(action));
    item.disableProperty().bind(view.paneNames().map(names -> !names.contains(MainView.CHAT)));
    return item;
  }

  private static Menu menu(String name, MenuItem... items) {
    return new Menu(name, null, items);
  }

  private static MenuItem item(String label, String keys, Runnable action) {
    MenuItem item = menuItem(label, action);
    if (!keys.isEmpty()) {
      item.setAccelerator(keyCombination(keys));
    }

    return item;
  }
}
