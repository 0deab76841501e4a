package wakeline.ui.connect;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The result of "Check features". It is hidden while there is no report. */
final class FeatureReportView extends VBox {

  FeatureReportView(ObservableValue<String> report) {
    Label lines = text("", "code");
    lines.textProperty().bind(report.map(it -> it.replace("```", "").strip()));
    Runnable copy =
        () ->
            Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, report.getValue()));
    getChildren()
        .addAll(
            styled(
                new HBox(
                    text("This report holds no secret, address or chat text.", Styles.TEXT_MUTED),
                    spacer(),
                    button("Copy for a bug report", copy, Styles.SMALL)),
                "actions"),
            lines);
    shownWhen(report.map(it -> !it.isEmpty()), styled(this, "panel"));
  }
}
