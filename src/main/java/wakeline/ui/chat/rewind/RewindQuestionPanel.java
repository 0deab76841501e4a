package wakeline.ui.chat.rewind;

import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.isPresent;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/**
 * Asks before turns are dropped or compressed. Cancel has the focus, so that a second Enter does no
 * harm.
 */
public final class RewindQuestionPanel extends VBox {
  public RewindQuestionPanel(RewindViewModel model, Runnable focusComposer) {
    Runnable close =
        () -> {
          focusComposer.run();
          model.dismiss();
        };
    styled(this, "panel", "request", "request-form");
    shownWhen(isPresent(model.question()), singleClicksOnly(this));
    interceptKey(this, KeyCode.ESCAPE, close);
    model
        .question()
        .subscribe(
            question -> {
              if (question != null) {
                var buttons = styled(new FlowPane(), "actions");
                for (RewindViewModel.Option option : question.options()) {
                  Button button =
                      button(
                          option.name(),
                          () -> {
                            close.run();
                            option.action().run();
                          });
                  buttons
                      .getChildren()
                      .add(option.destructive() ? styled(button, Styles.DANGER) : button);
                }
                Button cancel = button("Cancel", close);
                buttons.getChildren().add(cancel);
                getChildren()
                    .setAll(
                        text(question.title(), Styles.TEXT_BOLD),
                        text(question.consequence()),
                        buttons);
                cancel.requestFocus();
              }
            });
  }
}
