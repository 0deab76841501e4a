package wakeline.ui.connect;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import wakeline.ui.connect.ConnectionViewModel.EndpointStep;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** The steps of "Test connection", under each address in turn. */
final class TestReportView extends GridPane {

  TestReportView(ObservableList<EndpointStep> steps) {
    styled(this, "panel", "test-report");
    shownWhen(Bindings.isNotEmpty(steps), this);
    steps.subscribe(() -> show(steps));
  }

  private void show(List<EndpointStep> steps) {
    getChildren().clear();
    int row = 0;
    for (int i = 0; i < steps.size(); i++) {
      EndpointStep step = steps.get(i);
      if (i == 0 || !step.endpoint().equals(steps.get(i - 1).endpoint())) {
        add(text(step.endpoint().toString(), Styles.TEXT_BOLD), 0, row++, 2, 1);
      }
      Tone tone = step.step().ok() ? Tone.GOOD : Tone.BAD;
      var name = styled(new Label(step.step().name(), Icons.of(tone.icon())), "step");
      name.setMinWidth(USE_PREF_SIZE);
      name.setAccessibleText(step.step().name() + (step.step().ok() ? " passed" : " failed"));
      tone.applyTo(name);
      addRow(row++, name, text(step.step().message(), Styles.TEXT_MUTED));
    }
  }
}
