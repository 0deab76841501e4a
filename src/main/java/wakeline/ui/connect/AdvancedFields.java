package wakeline.ui.connect;

import static wakeline.ui.connect.FormFieldFactory.check;
import static wakeline.ui.connect.FormFieldFactory.fold;
import static wakeline.ui.connect.FormFieldFactory.help;
import static wakeline.ui.connect.FormFieldFactory.labelled;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** The settings that most connections never need, folded away. */
final class AdvancedFields extends VBox {
  private final ConnectionDraft draft;
  private final FormFieldFactory fields;

  AdvancedFields(ConnectionDraft draft, FormFieldFactory fields) {
    this.draft = draft;
    this.fields = fields;
    styled(this, "folds");
    getChildren()
        .addAll(
            fold("Certificates and access proxy", security()),
            fold("Link timing, in seconds", timing()));
  }

  private Node security() {
    TextField caFile = fields.bound(new TextField(), "ca-file", draft.caFile);
    caFile.setAccessibleText("Private CA file");
    HBox.setHgrow(caFile, Priority.ALWAYS);
    Label pin = text("", "code");
    pin.textProperty().bind(draft.pin);
    HBox.setHgrow(pin, Priority.ALWAYS);
    TextArea headers = fields.bound(new TextArea(), "headers", draft.headers);
    headers.setPromptText("CF-Access-Client-Id: …");
    headers.disableProperty().bind(draft.replaceHeaders.not());
    return styled(
        new VBox(
            labelled(
                "Private CA file",
                styled(new HBox(caFile, button("Choose…", this::chooseCaFile)), "actions"),
                help("Trusted for this connection, beside the system's own authorities.")),
            shownWhen(
                draft.pin.isNotEmpty(),
                labelled(
                    "Accepted certificate",
                    styled(new HBox(pin, button("Forget", () -> draft.pin.set(""))), "actions"))),
            labelled(
                "Extra headers, one to a line",
                headers,
                shownWhen(
                    draft.isSaved(), check("Replace the saved headers", draft.replaceHeaders)),
                help(
                    "Sent only to the first https address, or else the first URL. Kept with the secrets."))),
        "folds");
  }

  private void chooseCaFile() {
    File chosen = new FileChooser().showOpenDialog(getScene().getWindow());
    if (chosen != null) {
      draft.caFile.set(chosen.getPath());
    }
  }

  private Node timing() {
    var grid = styled(new GridPane(), "figures");
    for (TimingDraft.Field field : TimingDraft.Field.values()) {
      TextField input =
          fields.bound(
              new TextField(), field.name().toLowerCase(Locale.ROOT), draft.timing.text(field));
      input.setPrefColumnCount(4);
      input.setMinWidth(USE_PREF_SIZE);
      var label = new Label(field.label);
      label.setLabelFor(input);
      label.setMinWidth(USE_PREF_SIZE);
      grid.addRow(grid.getRowCount(), label, input, text(field.help, Styles.TEXT_MUTED));
    }
    return grid;
  }
}
