package wakeline.ui.chat.request;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.scene.transform.Transform;
import javafx.util.Duration;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;

/** Asks whether a command may run. No button is the default, so a stray Enter approves nothing. */
final class ApprovalForm extends VBox {
  /** A click that was aimed at what stood here before must not allow this command. */
  private static final Duration ALLOW_DELAY = Duration.millis(700);

  ApprovalForm(Request.Approval approval, Consumer<Request.Answer> onAnswer) {
    var buttons = styled(new FlowPane(), "actions");
    var allowDelay = new PauseTransition(ALLOW_DELAY);
    allowDelay.play();
    // In the inbox, the form moves up to where another was when that one is settled.
    localToSceneTransformProperty()
        .map(Transform::getTy)
        .subscribe(
            (_, _) -> {
              if (!isBeingDetached()) {
                allowDelay.playFromStart();
              }
            });
    ObservableValue<Boolean> tooEarly =
        allowDelay.statusProperty().isEqualTo(Animation.Status.RUNNING);
    for (Choice choice : approval.choices()) {
      Button button =
          smallButton(name(choice), () -> onAnswer.accept(new Request.ApprovalAnswer(choice)));
      buttons
          .getChildren()
          .add(
              choice == Choice.DENY
                  ? styled(button, Styles.DANGER, Styles.BUTTON_OUTLINED, RequestPanel.FIRST_FOCUS)
                  : disabledWhen(tooEarly, button));
    }
    String title =
        approval.certain()
            ? "Hermes wants to run a command"
            : "This command may be waiting for approval";
    Label command = text(RequestForms.escapeInvisible(approval.command()), "code", "command");
    command.setMaxWidth(Double.MAX_VALUE);
    ScrollPane scroll = RequestPanel.scrolling(command);
    getStyleClass().add("request-form");
    getChildren()
        .addAll(
            RequestPanel.title(text(title, Styles.TEXT_BOLD)),
            scroll,
            shownWhen(
                command.heightProperty().greaterThan(scroll.heightProperty().add(1)),
                text("The command goes on. Scroll to read all of it.", Styles.WARNING)),
            optionalText(new SimpleStringProperty(explanation(approval)), Styles.TEXT_MUTED),
            singleClicksOnly(buttons));
  }

  /**
   * JavaFX reports a move while a pane is losing its parent and still has its scene. If a node's
   * style changes just then, JavaFX styles nothing in that pane once it is shown again.
   */
  private boolean isBeingDetached() {
    Node top = this;
    while (top.getParent() != null) {
      top = top.getParent();
    }
    return getScene() != null && !top.equals(getScene().getRoot());
  }

  private static String explanation(Request.Approval approval) {
    if (approval.choices().equals(List.of(Choice.DENY))) {
      return "This gateway cannot say which command an approval would reach, so it can only be denied.";
    }
    if (!approval.certain()) {
      return "It began while you were disconnected, and this gateway cannot say whether it waits or already runs.";
    }
    return approval.reason().isEmpty() ? "" : "Why Hermes asks: " + approval.reason();
  }

  private static String name(Choice choice) {
    return switch (choice) {
      case ONCE -> "Allow once";
      case SESSION -> "Allow in this chat";
      case ALWAYS -> "Always allow";
      case DENY -> "Deny";
    };
  }
}
