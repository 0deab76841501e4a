package wakeline.ui.health;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Interactions.copyToClipboard;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.aside;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.collections.FXCollections;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows the end of one of the gateway's logs. */
final class LogPage extends VBox {
  private final ListView<String> list = styled(new ListView<>(), Styles.DENSE, "log", "code");

  LogPage(LogViewModel model) {
    var name = new ChoiceBox<>(FXCollections.observableArrayList(model.names()));
    name.setId("log-name");
    name.setAccessibleText("Log");
    name.valueProperty().bindBidirectional(model.name());
    var search = new TextField();
    search.setId("log-search");
    search.setPromptText("Search");
    search.setAccessibleText("Search the log");
    search.textProperty().bindBidirectional(model.search());
    CheckBox follow = unshrinkable(checkBox("Follow", model.follow()));

    list.setId("log-lines");
    list.setAccessibleText("Log lines");
    list.setCellFactory(_ -> new LineCell());
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.setOnKeyPressed(this::copyOnShortcut);
    // Scrolling up or selecting stops the following, since new lines would move the view.
    list.addEventFilter(
        ScrollEvent.SCROLL,
        scroll -> follow.setSelected(follow.isSelected() && scroll.getDeltaY() <= 0));
    list.getSelectionModel()
        .selectedIndexProperty()
        .subscribe(index -> follow.setSelected(follow.isSelected() && index.intValue() < 0));
    follow.setOnAction(_ -> show(List.copyOf(list.getItems())));
    model.lines().subscribe(this::showIfChanged);
    setVgrow(list, Priority.ALWAYS);
    getChildren()
        .addAll(
            across(
                name,
                growing(search),
                follow,
                iconButton(Feather.COPY, "Copy the selected lines, or all", this::copy)),
            banner(model.error()),
            list,
            aside(model.summary()));
  }

  private void showIfChanged(List<String> lines) {
    if (!lines.equals(list.getItems())) {
      show(lines);
    }
  }

  private void show(List<String> lines) {
    list.getSelectionModel().clearSelection();
    list.getItems().setAll(lines);
    list.scrollTo(Math.max(0, lines.size() - 1));
  }

  private void copyOnShortcut(KeyEvent key) {
    if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
      copy();
    }
  }

  private void copy() {
    List<String> selected = list.getSelectionModel().getSelectedItems();
    String text = String.join("\n", selected.isEmpty() ? list.getItems() : selected);
    copyToClipboard(text);
  }

  private static final class LineCell extends ListCell<String> {
    @Override
    protected void updateItem(@Nullable String line, boolean empty) {
      super.updateItem(line, empty);
      setText(line);
      LogViewModel.tone(line == null ? "" : line).applyTo(this);
    }
  }
}
