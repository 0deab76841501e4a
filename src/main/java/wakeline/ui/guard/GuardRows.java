package wakeline.ui.guard;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** Creates the heading and the rows that the guard and the check-up share. */
final class GuardRows {
  private GuardRows() {}

  /** Gives a view the style of these rows, and its heading. */
  static void addHeading(VBox view, String title, String help, Node action) {
    var labels = new VBox(text(title, Styles.TITLE_4), text(help, Styles.TEXT_MUTED));
    addStylesheet(styled(view, "guard-section"), GuardRows.class, "guard.css");
    view.getChildren()
        .add(styled(new HBox(growing(styled(labels, "guard-words")), action), "guard-heading"));
  }

  static HBox plain(Node... children) {
    return styled(new HBox(children), "guard-row");
  }

  /**
   * Creates a row with an icon, a title above its detail and anything else, and a remark at the
   * right.
   */
  static HBox marked(Tone tone, String title, String detail, String remark, Node... below) {
    VBox labels =
        styled(
            new VBox(text(title, Styles.TEXT_BOLD), text(detail, Styles.TEXT_MUTED)),
            "guard-words");
    labels.getChildren().addAll(below);
    HBox row = plain(Icons.of(tone.icon()), growing(labels), unshrinkable(help(remark)));
    tone.applyTo(row);
    return row;
  }
}
