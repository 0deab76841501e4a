package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.label;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.Texts;

/** A short list whose selection is moved from a text field, which keeps the focus. */
final class SuggestionList<T> extends ListView<T> {
  private static final int MAX_ROWS = 5;
  private static final double ROW_EM = 2.2;

  private final Function<T, String> name;
  private final Function<T, String> detail;
  private final Consumer<T> onChosen;

  SuggestionList(
      String label, Function<T, String> name, Function<T, String> detail, Consumer<T> onChosen) {
    this.name = name;
    this.detail = detail;
    this.onChosen = onChosen;
    getStyleClass().add("choices");
    setAccessibleText(label);
    setFocusTraversable(false);
    setCellFactory(_ -> new Row());
    managedProperty().bind(visibleProperty());
    setVisible(false);
  }

  void show(List<T> items) {
    getItems().setAll(items);
    getSelectionModel().selectFirst();
    scrollTo(0);
    setStyle("-fx-pref-height: " + (Math.min(items.size(), MAX_ROWS) * ROW_EM + 0.5) + "em");
    setVisible(!items.isEmpty());
  }

  Optional<T> selected() {
    return Optional.ofNullable(getSelectionModel().getSelectedItem());
  }

  void handleArrowKey(KeyEvent key) {
    int step =
        switch (key.getCode()) {
          case UP -> -1;
          case DOWN -> 1;
          default -> 0;
        };
    if (step != 0 && isVisible()) {
      key.consume();
      int next = Math.floorMod(getSelectionModel().getSelectedIndex() + step, getItems().size());
      getSelectionModel().select(next);
      scrollTo(Math.max(0, next - MAX_ROWS / 2));
    }
  }

  private final class Row extends ListCell<T> {
    private final Label nameLabel = unshrinkable(label(""));
    private final Label detailLabel = label("", Styles.TEXT_MUTED);
    private final HBox content = actionRow(nameLabel, detailLabel);

    Row() {
      setPrefWidth(0);

      setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(onChosen));
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
      super.updateItem(item, empty);
      setGraphic(item == null ? null : content);
      if (item != null) {
        nameLabel.setText(name.apply(item));
        detailLabel.setText(Texts.oneLine(detail.apply(item)));
        setAccessibleText(nameLabel.getText() + ", " + detailLabel.getText());
      }
    }
  }
}
