package wakeline.ui.chat.request;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import wakeline.chat.model.Request;

/** Asks for a password or a key. The field is emptied at each attempt, even one that fails. */
final class SecretForm extends VBox {
  SecretForm(Request.Secret request, Consumer<Request.Answer> onAnswer) {
    var field = styled(new PasswordField(), RequestPanel.FIRST_FOCUS);
    field.setId("secret");
    Consumer<String> submit =
        value -> {
          // Unlike clear(), this also empties the field's undo history.
          field.setText("");
          onAnswer.accept(new Request.SecretAnswer(value));
        };
    Button send = button("Send", () -> submit.accept(field.getText()), Styles.ACCENT);
    disabledWhen(field.textProperty().isEmpty(), send);
    field.setOnAction(_ -> send.fire());

    var title = text("Hermes asks for " + request.subject(), Styles.TEXT_BOLD);
    title.setLabelFor(field);
    getStyleClass().add("request-form");
    getChildren().add(RequestPanel.title(title));
    if (!request.purpose().isEmpty()) {
      Label purpose =
          request.isSudo()
              ? text(RequestForms.escapeInvisible(request.purpose()), "code", "command")
              : text(request.purpose());
      getChildren().add(RequestPanel.scrolling(purpose));
    }
    getChildren()
        .addAll(
            actionRow(growing(field), send, button("Decline", () -> submit.accept(""))),
            text(
                request.isSudo()
                    ? "It is for the gateway's machine. Wakeline does not keep it."
                    : "Hermes saves it on the gateway's machine. Wakeline does not keep it.",
                Styles.TEXT_MUTED));
  }
}
