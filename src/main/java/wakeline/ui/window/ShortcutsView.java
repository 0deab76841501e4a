package wakeline.ui.window;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.chat.composer.Composer;

/** Lists every shortcut in the menus, and the keys of the message box. */
final class ShortcutsView extends HBox {
  private final VBox left = styled(new VBox(), "column");
  private final VBox right = styled(new VBox(), "column");

  ShortcutsView(MenuBar menus) {
    styled(this, "wide").getChildren().addAll(left, right);
    for (Menu menu : menus.getMenus()) {
      VBox section =
          section(
              menus.getMenus().indexOf(menu) < 2 ? left : right, menu.getText().replace("_", ""));
      for (MenuItem item : menu.getItems()) {
        if (item.getAccelerator() != null) {
          add(section, item.getText().replace("…", ""), item.getAccelerator().getDisplayText());
        }
      }
    }
    VBox box = section(right, "In the message box");
    add(box, "Send", "Enter");
    add(box, "New line", "Shift+Enter");
    add(box, "Steer the running turn", Composer.STEER_KEY.getDisplayText());
    add(box, "Move on, or back", "Tab, Shift+Tab");
    VBox message = section(right, "With the caret in a message");
    add(message, "Copy, edit, regenerate or branch", "Enter");
  }

  private static VBox section(VBox column, String title) {
    var section = styled(new VBox(text(title, Styles.TEXT_BOLD)), "shortcuts");
    column.getChildren().add(section);
    return section;
  }

  private static void add(VBox section, String what, String keys) {
    section.getChildren().add(actionRow(new Label(what), spacer(), label(keys, "keys")));
  }
}
