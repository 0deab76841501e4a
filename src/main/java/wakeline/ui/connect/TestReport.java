package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import wakeline.ui.connect.ConnectionViewModel.Finding;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** The steps of "Test connection", under each address in turn. */
final class TestReport extends GridPane {

  TestReport(ObservableList<Finding> findings) {
    styled(this, "panel", "test-report");
    shownWhen(Bindings.isNotEmpty(findings), this);
    findings.subscribe(() -> show(findings));
  }

  private void show(List<Finding> findings) {
    getChildren().clear();
    int row = 0;
    for (int i = 0; i < findings.size(); i++) {
      Finding finding = findings.get(i);
      if (i == 0 || !finding.way().equals(findings.get(i - 1).way())) {
        add(text(finding.way().toString(), Styles.TEXT_BOLD), 0, row++, 2, 1);
      }
      Tone tone = finding.step().ok() ? Tone.GOOD : Tone.BAD;
      var name = styled(new Label(finding.step().name(), Icons.of(tone.icon())), "step");
      name.setMinWidth(USE_PREF_SIZE);
      name.setAccessibleText(finding.step().name() + (finding.step().ok() ? " passed" : " failed"));
      tone.applyTo(name);
      addRow(row++, name, text(finding.step().sentence(), Styles.TEXT_MUTED));
    }
  }
}
