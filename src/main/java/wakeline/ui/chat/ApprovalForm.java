package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.singleClicksOnly;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import wakeline.chat.Request;
import wakeline.chat.Request.Choice;

/** A command to allow or deny. No button is the default, so a stray Enter approves nothing. */
final class ApprovalForm extends VBox {

  ApprovalForm(Request.Approval approval, Consumer<Request.Answer> answer) {
    var buttons = styled(new FlowPane(), "actions");
    for (Choice choice : approval.choices()) {
      Button button = button(label(choice), () -> answer.accept(new Request.Decision(choice)));
      if (choice == Choice.DENY) {
        button
            .getStyleClass()
            .addAll(Styles.DANGER, Styles.BUTTON_OUTLINED, RequestPanel.FIRST_FOCUS);
      }
      buttons.getChildren().add(button);
    }
    var command = text(approval.command(), "code", "command");
    command.setMaxWidth(Double.MAX_VALUE);
    getStyleClass().add("request-form");
    getChildren()
        .add(
            text(
                approval.certain()
                    ? "Hermes wants to run a command"
                    : "This command may be waiting for approval",
                Styles.TEXT_BOLD));
    getChildren().add(RequestPanel.scrolling(command));
    String why = explanation(approval);
    if (!why.isEmpty()) {
      getChildren().add(text(why, Styles.TEXT_MUTED));
    }
    buttons
        .getChildren()
        .add(
            text(
                ChatPane.ANSWER_KEY.getDisplayText() + " jumps here",
                Styles.TEXT_SUBTLE,
                "key-hint"));
    getChildren().add(singleClicksOnly(buttons));
  }

  private static String explanation(Request.Approval approval) {
    if (approval.choices().equals(List.of(Choice.DENY))) {
      return "This gateway cannot say which command an approval would reach, so it can only be denied.";
    }
    if (!approval.certain()) {
      return "It began while the link was down, and this gateway cannot say whether it waits or already runs.";
    }
    return approval.reason().isEmpty() ? "" : "Flagged for: " + approval.reason();
  }

  private static String label(Choice choice) {
    return switch (choice) {
      case ONCE -> "Allow once";
      case SESSION -> "Allow in this chat";
      case ALWAYS -> "Always allow";
      case DENY -> "Deny";
    };
  }
}
