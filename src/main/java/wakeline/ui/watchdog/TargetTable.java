package wakeline.ui.watchdog;

import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.TargetListFormat;

/** Edits a list of targets as one row of fields for each. The view model holds them as one text. */
final class TargetTable extends VBox {
  private static final List<String> COLUMNS = List.of("Id", "Host", "Port", "Lease file");

  private final SettingViewModel draft;
  private final VBox lines = styled(new VBox(), "targets");
  private final List<List<TextField>> rows = new ArrayList<>();
  private final Button add;

  TargetTable(SettingViewModel draft, ObservableValue<Boolean> saving) {
    this.draft = draft;
    add = smallButton("Add a target", () -> addRow(List.of("", "", "", "")).requestFocus());
    getStyleClass().add("targets");
    getChildren().addAll(lines, add);
    disableProperty().bind(saving);
    draft.text().subscribe(this::follow);
  }

  @Override
  public void requestFocus() {
    add.requestFocus();
  }

  /** A text that differs from the fields comes from the file, a reset or a discard. */
  private void follow(String text) {
    if (!text.equals(toText())) {
      rows.clear();
      lines.getChildren().clear();
      if (draft.value().orElse(null) instanceof SettingValue.Targets(var targets)) {
        targets.forEach(target -> addRow(target.fields()));
      }
    }
  }

  private TextField addRow(List<String> values) {
    List<TextField> row = new ArrayList<>();
    HBox line = styled(new HBox(), "target");
    for (int i = 0; i < COLUMNS.size(); i++) {
      var field = styled(new TextField(values.get(i)), "column-" + i);
      field.setPromptText(COLUMNS.get(i));
      field.setAccessibleText("Target's " + COLUMNS.get(i));
      field.textProperty().subscribe((_, _) -> draft.text().set(toText()));
      row.add(field);
    }
    HBox.setHgrow(row.getLast(), Priority.ALWAYS);
    Runnable remove =
        () -> {
          add.requestFocus();
          rows.remove(row);
          lines.getChildren().remove(line);
          draft.text().set(toText());
        };
    line.getChildren().addAll(row);
    line.getChildren().add(iconButton(Feather.TRASH_2, "Remove this target", remove));
    rows.add(row);
    lines.getChildren().add(line);
    return row.getFirst();
  }

  private String toText() {
    return TargetListFormat.write(
        rows.stream().map(row -> row.stream().map(TextField::getText).toList()).toList());
  }
}
