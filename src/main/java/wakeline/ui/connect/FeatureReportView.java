package wakeline.ui.connect;

import static wakeline.ui.kit.Interactions.copyToClipboard;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Shows the result of "Check features". It is hidden while there is no report. */
final class FeatureReportView extends VBox {

  FeatureReportView(ObservableValue<String> report) {
    Label note = text("This report holds no secret, address or chat text.", Styles.TEXT_MUTED);
    Button copy = smallButton("Copy for a bug report", () -> copyToClipboard(report.getValue()));
    Label lines = text(report.map(it -> it.replace("```", "").strip()), "code");
    getChildren().addAll(actionRow(note, spacer(), copy), lines);
    shownWhen(report.map(it -> !it.isEmpty()), styled(this, "panel"));
  }
}
