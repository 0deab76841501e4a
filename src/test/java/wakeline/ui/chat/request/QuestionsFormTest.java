package wakeline.ui.chat.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.testfx.util.WaitForAsyncUtils.asyncFx;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Question;

class QuestionsFormTest {

  @Test
  void enterSendsOnlyOnceEveryQuestionHasItsAnswer() throws Exception {
    FxToolkit.registerPrimaryStage();
    var request =
        new Request.Questions(
            "1",
            List.of(
                new Question("a", "Toppings?", List.of("ham", "egg"), true),
                new Question("b", "Size?", List.of("small", "large"), false)));
    List<Request.Answer> answers = new ArrayList<>();

    asyncFx(
            () -> {
              var form = new QuestionsForm(request, answers::add);
              var scene = new Scene(form);
              form.lookupAll(".check-box").forEach(box -> ((CheckBox) box).fire());
              form.lookup(".first-focus").fireEvent(enter());
              scene.getFocusOwner().fireEvent(enter());
            })
        .get();

    assertThat(answers)
        .containsExactly(
            new Request.QuestionAnswers(List.of(List.of("ham", "egg"), List.of("small"))));
  }

  private static KeyEvent enter() {
    return new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false);
  }
}
