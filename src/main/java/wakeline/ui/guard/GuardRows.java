package wakeline.ui.guard;

import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** The headings and the ruled rows that these views are made of. */
final class GuardRows {
  private GuardRows() {}

  static HBox heading(String title, String help, Node action) {
    var labels = new VBox(text(title, Styles.TITLE_4), text(help, Styles.TEXT_MUTED));
    return styled(new HBox(growing(labels), action), "guard-heading");
  }

  static HBox plain(Node... children) {
    return styled(new HBox(children), "guard-row");
  }

  /** An icon, the words, and a remark at the right. */
  static HBox marked(Tone tone, VBox labels, String remark) {
    var aside = styled(new Label(remark), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
    aside.setMinWidth(Region.USE_PREF_SIZE);
    HBox row = plain(Icons.of(tone.icon()), growing(labels), aside);
    tone.applyTo(row);
    return row;
  }

  static void fill(VBox card, List<? extends Node> rows) {
    card.getChildren().setAll(rows);
    rows.stream().findFirst().ifPresent(first -> first.getStyleClass().add("first"));
  }

  private static VBox growing(VBox labels) {
    HBox.setHgrow(labels, Priority.ALWAYS);
    return styled(labels, "guard-words");
  }
}
