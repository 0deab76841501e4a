package wakeline.ui.chat;

import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.WaitText;

/** Floats over the transcript and shows the progress of a transfer that takes long. */
final class TransferLabel extends Label {
  /** Every turn ends with a short transfer, which must not make the label flash. */
  private static final Duration DELAY = Duration.millis(800);

  private final PauseTransition delay = new PauseTransition(DELAY);

  TransferLabel(ObservableValue<ChatView> view) {
    getStyleClass().add("transfer");
    StackPane.setAlignment(this, Pos.TOP_RIGHT);
    setMouseTransparent(true);
    setVisible(false);
    textProperty().bind(view.map(TransferLabel::describe));
    delay.setOnFinished(_ -> setVisible(true));
    textProperty().subscribe(this::textChanged);
  }

  private void textChanged(String text) {
    if (text.isEmpty()) {
      delay.stop();
      setVisible(false);
    } else if (!isVisible()) {
      delay.play();
    }
  }

  /** The other waits are shown on the gap or the message that they concern. */
  private static String describe(ChatView chat) {
    return chat.waiting()
        .filter(
            wait ->
                switch (wait.reason()) {
                  case DISK, ATTACH, OTHER_TRANSFER, NEW_ROWS -> true;
                  default -> false;
                })
        .map(WaitText::of)
        .orElse("");
  }
}
