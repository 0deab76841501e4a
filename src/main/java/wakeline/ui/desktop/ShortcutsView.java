package wakeline.ui.desktop;

import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Widgets;

/** Every shortcut in the menus, and the keys of the message box. */
final class ShortcutsView extends VBox {

  ShortcutsView(MenuBar menus) {
    for (Menu menu : menus.getMenus()) {
      VBox section = section(menu.getText().replace("_", ""));
      for (MenuItem item : menu.getItems()) {
        if (item.getAccelerator() != null) {
          add(section, item.getText().replace("…", ""), item.getAccelerator().getDisplayText());
        }
      }
    }
    VBox box = section("In the message box");
    add(box, "Send", "Enter");
    add(box, "New line", "Shift+Enter");
    add(box, "Move on, or back", "Tab, Shift+Tab");
  }

  private VBox section(String title) {
    var section = styled(new VBox(Widgets.text(title, Styles.TEXT_BOLD)), "shortcuts");
    getChildren().add(section);
    return section;
  }

  private static void add(VBox section, String what, String keys) {
    section
        .getChildren()
        .add(
            styled(
                new HBox(new Label(what), Widgets.spacer(), styled(new Label(keys), "keys")),
                "actions"));
  }
}
