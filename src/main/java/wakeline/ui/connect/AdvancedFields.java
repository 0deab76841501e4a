package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Forms.multilineInput;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.fold;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.label;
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
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** Edits the settings that most connections never need, in folds. */
final class AdvancedFields extends VBox {
  private final ConnectionDraft draft;
  private final ConnectionViewModel model;

  AdvancedFields(ConnectionViewModel model) {
    this.model = model;
    this.draft = model.draft;
    styled(this, "folds");
    getChildren()
        .addAll(
            fold("Certificates and access proxy", security()),
            fold("Connection timing, in seconds", timing()));
  }

  private Node security() {
    TextField caFile = input(new TextField(), "ca-file", draft.caFile, model::connect);
    caFile.setAccessibleText("Private CA file");
    Label pin = text(draft.pin, "code");
    TextArea headers = multilineInput("headers", draft.headers);
    headers.setPromptText("CF-Access-Client-Id: …");

    Node caField =
        field(
            "Private CA file",
            actionRow(growing(caFile), button("Choose…", this::chooseCaFile)),
            help("Trusted for this connection, beside the system's own authorities."));
    Node pinRow = actionRow(growing(pin), button("Forget", () -> draft.pin.set("")));
    Node pinField = shownWhen(draft.pin.isNotEmpty(), field("Accepted certificate", pinRow));
    Node headersField =
        field(
            "Extra headers, one to a line",
            disabledWhen(draft.replaceHeaders.not(), headers),
            shownWhen(draft.isSaved(), checkBox("Replace the saved headers", draft.replaceHeaders)),
            help(
                "Sent only to the first https address, or else the first URL. Kept with the secrets."));
    return styled(new VBox(caField, pinField, headersField), "folds");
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
      String id = field.name().toLowerCase(Locale.ROOT);
      TextField input = input(new TextField(), id, draft.timing.text(field), model::connect);
      input.setPrefColumnCount(4);
      Label label = unshrinkable(label(field.label));
      label.setLabelFor(input);
      grid.addRow(
          grid.getRowCount(), label, unshrinkable(input), text(field.help, Styles.TEXT_MUTED));
    }
    return grid;
  }
}
