package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** The buttons that float above the message under the pointer. Its menu offers the same. */
final class MessageActionBar extends HBox {
  private OptionalInt shownFor = OptionalInt.empty();

  MessageActionBar() {
    styled(this, "message-bar").setManaged(false);
    setVisible(false);
    singleClicksOnly(this);
  }

  /** Shows the actions of a message, with the bar's top right corner at this point. */
  void show(int position, Supplier<List<MessageAction>> actions, double right, double top) {
    if (!shownFor.equals(OptionalInt.of(position))) {
      shownFor = OptionalInt.of(position);
      getChildren().setAll(actions.get().stream().map(this::buttonFor).toList());
      applyCss();
      autosize();
    }
    relocate(Math.floor(right - getWidth()), Math.floor(top));
    setVisible(!getChildren().isEmpty());
  }

  void hide() {
    shownFor = OptionalInt.empty();
    setVisible(false);
  }

  private Button buttonFor(MessageAction action) {
    Button button =
        iconButton(
            action.icon(),
            action.name(),
            () -> {
              hide();
              action.action().run();
            });
    button.setFocusTraversable(false);
    return button;
  }
}
