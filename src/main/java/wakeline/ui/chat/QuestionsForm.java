package wakeline.ui.chat;

import static wakeline.ui.kit.TextShaping.shaped;
import static wakeline.ui.kit.Widgets.button;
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
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.chat.Request;

/**
 * The agent's questions, each with its choices and a field for the user's own words. Enter takes
 * the choice that it is on, and goes to the next unanswered question or else sends.
 */
final class QuestionsForm extends VBox {
  private final List<Field> fields = new ArrayList<>();
  private final Button submit;

  QuestionsForm(Request.Questions request, Consumer<Request.Answer> answer) {
    submit =
        button(
            "Answer",
            () -> answer.accept(new Request.Picks(fields.stream().map(Field::picks).toList())),
            Styles.ACCENT,
            Styles.SMALL);
    submit.setDisable(true);
    var questions = styled(new VBox(), "request-form");
    for (Request.Question question : request.questions()) {
      fields.add(new Field(question, questions));
    }
    Button skip =
        button("Skip", () -> answer.accept(Request.Picks.skipping(request)), Styles.SMALL);
    getStyleClass().add("request-form");
    getChildren().addAll(questions, styled(new HBox(submit, skip), "actions"));
  }

  private void changed() {
    submit.setDisable(fields.stream().allMatch(field -> field.picks().isEmpty()));
  }

  private void moveOn() {
    fields.stream()
        .filter(field -> field.picks().isEmpty())
        .findFirst()
        .ifPresentOrElse(field -> field.first().requestFocus(), submit::fire);
  }

  private record Option(ButtonBase control, BooleanProperty picked) {}

  private final class Field {
    private final boolean multiple;
    private final List<Option> options;
    private final TextField own = shaped(new TextField());

    Field(Request.Question question, VBox into) {
      multiple = question.multiple();
      var group = new ToggleGroup();
      options = question.choices().stream().map(words -> option(words, group)).toList();
      styled(first(), RequestPanel.FIRST_FOCUS);
      own.setPromptText(options.isEmpty() ? "Your answer" : "Or answer in your own words");
      own.textProperty().subscribe((_, typed) -> typed(typed));
      own.setOnAction(_ -> moveOn());
      var label = text(question.text(), Styles.TEXT_BOLD);
      label.setLabelFor(own);
      into.getChildren().add(fields.isEmpty() ? RequestPanel.title(label) : label);
      options.forEach(option -> into.getChildren().add(option.control));
      into.getChildren().add(own);
    }

    Node first() {
      return options.isEmpty() ? own : options.getFirst().control;
    }

    List<String> picks() {
      return Stream.concat(
              options.stream().filter(it -> it.picked.get()).map(it -> it.control.getText()),
              Stream.of(own.getText().strip()).filter(typed -> !typed.isEmpty()))
          .toList();
    }

    private Option option(String words, ToggleGroup group) {
      Option option;
      if (multiple) {
        CheckBox box = shaped(new CheckBox(words));
        option = new Option(box, box.selectedProperty());
      } else {
        RadioButton radio = shaped(new RadioButton(words));
        radio.setToggleGroup(group);
        option = new Option(radio, radio.selectedProperty());
      }
      option.control.setMnemonicParsing(false);
      option.control.setWrapText(true);
      option.control.setMinHeight(USE_PREF_SIZE);
      option.picked.subscribe((_, picked) -> chosen(picked));
      option.control.addEventFilter(
          KeyEvent.KEY_PRESSED,
          key -> {
            if (key.getCode() == KeyCode.ENTER) {
              key.consume();
              if (picks().isEmpty()) {
                option.picked.set(true);
              }
              moveOn();
            }
          });
      return option;
    }

    private void chosen(boolean picked) {
      if (picked && !multiple) {
        own.clear();
      }
      changed();
    }

    private void typed(String typed) {
      if (!multiple && !typed.isEmpty()) {
        options.forEach(option -> option.picked.set(false));
      }
      changed();
    }
  }
}
