package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The message box. Enter sends, Shift+Enter adds a line, and Escape leaves an edit. */
final class Composer extends VBox {
  private static final int FEWEST_ROWS = 2;
  private static final int MOST_ROWS = 8;
  private static final Notice EDITING = new Notice(Tone.INFO, "You are editing an unsent message.");

  private final ComposerViewModel model;
  private final TextArea box = new TextArea();

  Composer(ComposerViewModel model, ObservableValue<Boolean> running) {
    this.model = model;
    box.setId("composer");
    box.setPromptText("Message Hermes");
    box.setAccessibleText("Message");
    box.setWrapText(true);
    model.text().subscribe(this::show);
    box.textProperty().subscribe(model.text()::set);
    box.prefRowCountProperty()
        .bind(
            Bindings.createIntegerBinding(
                this::rowsNeeded, box.textProperty(), box.widthProperty()));
    box.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    Widgets.letTabLeave(box);
    HBox.setHgrow(box, Priority.ALWAYS);
    model.editing().subscribe(this::focus);

    Button send = button("Send", this::send, Styles.ACCENT);
    send.setGraphic(new FontIcon(Feather.ARROW_UP));
    send.disableProperty().bind(model.text().map(String::isBlank));
    Button stop = button("Stop", model::stop);
    stop.setId("stop-turn");
    stop.setGraphic(new FontIcon(Feather.SQUARE));

    getStyleClass().add("composer");
    setMinHeight(USE_PREF_SIZE);
    box.setMinHeight(USE_PREF_SIZE);
    getChildren()
        .addAll(
            banner(model.notice()),
            banner(
                model.editing().map(_ -> EDITING),
                button("Cancel", model::cancelEdit, Styles.SMALL)),
            styled(new HBox(box, shownWhen(running, stop), send), "composer-row"));
  }

  void focus() {
    box.requestFocus();
    box.end();
  }

  /**
   * Sent text leaves the front of the box while the user types on, so the caret keeps its place.
   */
  private void show(String text) {
    if (!text.equals(box.getText())) {
      int fromEnd = box.getText().endsWith(text) ? box.getLength() - box.getCaretPosition() : 0;
      box.setText(text);
      box.positionCaret(Math.max(0, text.length() - fromEnd));
    }
  }

  /** An estimate from an average letter's width; the box scrolls if it is short. */
  private int rowsNeeded() {
    int columns = Math.max(20, (int) (box.getWidth() / (box.getFont().getSize() * 0.6)));
    int rows =
        Stream.of(box.getText().split("\n", MOST_ROWS + 1))
            .mapToInt(line -> 1 + line.length() / columns)
            .sum();
    return Math.clamp(rows, FEWEST_ROWS, MOST_ROWS);
  }

  private void send() {
    model.send();
    box.requestFocus();
  }

  private void pressed(KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER) {
      key.consume();
      if (key.isShiftDown()) {
        box.replaceSelection("\n");
      } else {
        model.send();
      }
    } else if (key.getCode() == KeyCode.ESCAPE) {
      model.cancelEdit();
    }
  }
}
