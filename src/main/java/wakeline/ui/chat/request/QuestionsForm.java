package wakeline.ui.chat.request;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import wakeline.chat.model.Request;

/**
 * Shows the agent's questions, each with its choices and a field for free text. Enter picks the
 * focused choice, and then moves to the next unanswered question or sends the answers.
 */
final class QuestionsForm extends VBox {
  private final List<QuestionField> fields = new ArrayList<>();
  private final Button submit;

  QuestionsForm(Request.Questions request, Consumer<Request.Answer> onAnswer) {
    submit = button("Answer", () -> onAnswer.accept(answer()), Styles.ACCENT, Styles.SMALL);
    submit.setDisable(true);
    var questions = styled(new VBox(), "request-form");
    for (Request.Question question : request.questions()) {
      fields.add(new QuestionField(question, questions));
    }
    Button skip =
        smallButton("Skip", () -> onAnswer.accept(Request.QuestionAnswers.skipping(request)));
    getStyleClass().add("request-form");
    getChildren().addAll(questions, actionRow(submit, skip));
  }

  private Request.Answer answer() {
    return new Request.QuestionAnswers(fields.stream().map(QuestionField::picks).toList());
  }

  private void updateSubmit() {
    submit.setDisable(fields.stream().allMatch(field -> field.picks().isEmpty()));
  }

  private void focusNextOrSubmit() {
    fields.stream()
        .filter(field -> field.picks().isEmpty())
        .findFirst()
        .ifPresentOrElse(field -> field.firstControl().requestFocus(), submit::fire);
  }

  private record Option(ButtonBase control, BooleanProperty picked) {}

  private final class QuestionField {
    private final boolean multiple;
    private final List<Option> options;
    private final TextField freeText = shaped(new TextField());

    QuestionField(Request.Question question, VBox into) {
      multiple = question.multiple();
      var group = new ToggleGroup();
      options = question.choices().stream().map(choice -> option(choice, group)).toList();
      styled(firstControl(), RequestPanel.FIRST_FOCUS);
      freeText.setPromptText(options.isEmpty() ? "Your answer" : "Or answer in your own words");
      freeText.textProperty().subscribe((_, typed) -> onTyped(typed));
      freeText.setOnAction(_ -> focusNextOrSubmit());
      var label = text(question.text(), Styles.TEXT_BOLD);
      label.setLabelFor(freeText);
      into.getChildren().add(fields.isEmpty() ? RequestPanel.title(label) : label);
      options.forEach(option -> into.getChildren().add(option.control));
      into.getChildren().add(freeText);
    }

    Node firstControl() {
      return options.isEmpty() ? freeText : options.getFirst().control;
    }

    List<String> picks() {
      return Stream.concat(
              options.stream().filter(it -> it.picked.get()).map(it -> it.control.getText()),
              Stream.of(freeText.getText().strip()).filter(typed -> !typed.isEmpty()))
          .toList();
    }

    private Option option(String choice, ToggleGroup group) {
      Option option;
      if (multiple) {
        CheckBox box = shaped(new CheckBox(choice));
        option = new Option(box, box.selectedProperty());
      } else {
        RadioButton radio = shaped(new RadioButton(choice));
        radio.setToggleGroup(group);
        option = new Option(radio, radio.selectedProperty());
      }
      option.control.setMnemonicParsing(false);
      option.control.setWrapText(true);
      option.control.setMinHeight(USE_PREF_SIZE);
      option.picked.subscribe((_, picked) -> onPicked(picked));
      interceptKey(option.control, KeyCode.ENTER, () -> onEnter(option));
      return option;
    }

    private void onEnter(Option option) {
      if (picks().isEmpty()) {
        option.picked.set(true);
      }
      focusNextOrSubmit();
    }

    private void onPicked(boolean picked) {
      if (picked && !multiple) {
        freeText.clear();
      }
      updateSubmit();
    }

    private void onTyped(String typed) {
      if (!multiple && !typed.isEmpty()) {
        options.forEach(option -> option.picked.set(false));
      }
      updateSubmit();
    }
  }
}
