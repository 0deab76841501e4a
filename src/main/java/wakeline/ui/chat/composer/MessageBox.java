package wakeline.ui.chat.composer;

import static wakeline.ui.fxinternals.TextShaping.shaped;

import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.StringProperty;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.InputMethodEvent;

/** The text area of the composer, which grows with its text. */
final class MessageBox extends TextArea {
  private static final int MIN_ROWS = 2;
  private static final int MAX_ROWS = 8;

  private final Predicate<Clipboard> attachFromClipboard;
  private boolean composing;

  /** Each paste goes to {@code attachFromClipboard} first, which returns whether it took it. */
  MessageBox(StringProperty text, Predicate<Clipboard> attachFromClipboard) {
    this.attachFromClipboard = attachFromClipboard;
    shaped(this).setId("composer");
    setAccessibleText("Message");
    setWrapText(true);
    setMinHeight(USE_PREF_SIZE);
    text.subscribe(this::show);
    textProperty().subscribe(text::set);
    prefRowCountProperty()
        .bind(Bindings.createIntegerBinding(this::rowsNeeded, textProperty(), widthProperty()));
    addEventFilter(
        InputMethodEvent.INPUT_METHOD_TEXT_CHANGED,
        input ->
            composing = input.getComposed().stream().anyMatch(run -> !run.getText().isEmpty()));
    focusedProperty().subscribe((_, _) -> composing = false);
  }

  /** Returns whether an input method is composing, and so owns Enter, Escape and the arrows. */
  boolean isComposing() {
    return composing;
  }

  @Override
  public void paste() {
    if (!attachFromClipboard.test(Clipboard.getSystemClipboard())) {
      super.paste();
    }
  }

  /** Keeps the caret's place when sent text leaves the front of the box while the user types. */
  private void show(String text) {
    if (!text.equals(getText())) {
      int fromEnd = getText().endsWith(text) ? getLength() - getCaretPosition() : 0;
      setText(text);
      positionCaret(Math.max(0, text.length() - fromEnd));
    }
  }

  /** Estimates from the width of an average letter. The box scrolls if the estimate is low. */
  private int rowsNeeded() {
    int columns = Math.max(20, (int) (getWidth() / (getFont().getSize() * 0.6)));
    int rows =
        Stream.of(getText().split("\n", MAX_ROWS + 1))
            .mapToInt(line -> 1 + line.length() / columns)
            .sum();
    return Math.clamp(rows, MIN_ROWS, MAX_ROWS);
  }
}
