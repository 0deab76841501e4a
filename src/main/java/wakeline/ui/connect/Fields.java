package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The labelled fields that the first screen and the editor share. Enter in any of them submits. */
record Fields(ConnectionDraft draft, Runnable submit) {

  VBox name() {
    return labelled("Name", input(new TextField(), "name", draft.name, "Home server"));
  }

  VBox address() {
    return labelled(
        "Gateway address, such as localhost:9119",
        input(new TextField(), "address", draft.address, ""));
  }

  VBox token() {
    TextField input = input(new PasswordField(), "token", draft.token, "");
    input
        .promptTextProperty()
        .bind(draft.original().map(_ -> "Leave empty to keep the present one").orElse(""));
    VBox field = labelled("Session token", input);
    field
        .getChildren()
        .add(
            text(
                "The gateway's HERMES_DASHBOARD_SESSION_TOKEN. It is kept in memory only, until Wakeline quits.",
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL));
    return field;
  }

  TextField input(TextField input, String id, StringProperty value, String example) {
    input.setId(id);
    input.setPromptText(example);
    input.textProperty().bindBidirectional(value);
    input.setOnAction(_ -> submit.run());
    return input;
  }

  private static VBox labelled(String name, TextField input) {
    var label = new Label(name);
    label.setLabelFor(input);
    return styled(new VBox(label, input), "field");
  }
}
