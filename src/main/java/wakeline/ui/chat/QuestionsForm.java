package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.chat.Request;

/** The agent's questions, each with its choices and a field for the user's own words. */
final class QuestionsForm extends VBox {
  /** Fits the narrowest window; a longer choice wraps. */
  private static final double WIDEST_CHOICE = 400;

  private final List<Field> fields = new ArrayList<>();
  private final Button submit;

  QuestionsForm(Request.Questions request, Consumer<Request.Answer> answer) {
    submit =
        button(
            "Answer",
            () -> answer.accept(new Request.Picks(fields.stream().map(Field::picks).toList())),
            Styles.ACCENT);
    submit.setDisable(true);
    var questions = styled(new VBox(), "request-form");
    for (Request.Question question : request.questions()) {
      fields.add(new Field(question, questions));
    }
    Button skip = button("Skip", () -> answer.accept(Request.Picks.skipping(request)));
    getStyleClass().add("request-form");
    getChildren()
        .addAll(RequestPanel.scrolling(questions), styled(new HBox(submit, skip), "actions"));
  }

  private void changed() {
    submit.setDisable(fields.stream().allMatch(field -> field.picks().isEmpty()));
  }

  private final class Field {
    private final boolean multiple;
    private final List<ToggleButton> choices;
    private final TextField own = new TextField();

    Field(Request.Question question, VBox into) {
      multiple = question.multiple();
      choices = question.choices().stream().map(ToggleButton::new).toList();
      var group = new ToggleGroup();
      for (ToggleButton choice : choices) {
        choice.setMnemonicParsing(false);
        choice.setWrapText(true);
        choice.setMaxWidth(WIDEST_CHOICE);
        choice.setToggleGroup(multiple ? null : group);
        choice.setOnAction(_ -> chosen());
      }
      styled(choices.isEmpty() ? own : choices.getFirst(), RequestPanel.FIRST_FOCUS);
      own.setPromptText(choices.isEmpty() ? "Your answer" : "Or answer in your own words");
      own.textProperty().subscribe((_, typed) -> typed(typed));
      own.setOnAction(_ -> submit.fire());
      var label = text(question.text(), Styles.TEXT_BOLD);
      label.setLabelFor(own);
      into.getChildren()
          .addAll(
              label, styled(new FlowPane(choices.toArray(ToggleButton[]::new)), "actions"), own);
    }

    List<String> picks() {
      return Stream.concat(
              choices.stream().filter(ToggleButton::isSelected).map(ToggleButton::getText),
              Stream.of(own.getText().strip()).filter(typed -> !typed.isEmpty()))
          .toList();
    }

    private void chosen() {
      if (!multiple) {
        own.clear();
      }
      changed();
    }

    private void typed(String typed) {
      if (!multiple && !typed.isEmpty()) {
        choices.forEach(choice -> choice.setSelected(false));
      }
      changed();
    }
  }
}
