package wakeline.ui.connect;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import wakeline.gateway.Endpoint;
import wakeline.link.diagnosis.TestStep;
import wakeline.ui.connect.ConnectionViewModel.EndpointStep;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** Lists the steps of "Test connection" under each address. */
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
      Endpoint endpoint = steps.get(i).endpoint();
      TestStep step = steps.get(i).step();
      if (i == 0 || !endpoint.equals(steps.get(i - 1).endpoint())) {
        add(text(endpoint.toString(), Styles.TEXT_BOLD), 0, row++, 2, 1);
      }
      Tone tone = step.ok() ? Tone.GOOD : Tone.BAD;
      var name = styled(new Label(step.name(), Icons.of(tone.icon())), "step");
      name.setAccessibleText(step.name() + (step.ok() ? " passed" : " failed"));
      tone.applyTo(name);
      addRow(row++, unshrinkable(name), text(step.message(), Styles.TEXT_MUTED));
    }
  }
}
