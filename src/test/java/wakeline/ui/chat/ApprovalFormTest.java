package wakeline.ui.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.testfx.util.WaitForAsyncUtils.asyncFx;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import wakeline.chat.Request;
import wakeline.chat.Request.Choice;
import wakeline.chat.Request.Decision;

class ApprovalFormTest {

  @Test
  void aCommandThatHasJustAppearedCanOnlyBeDenied() throws Exception {
    FxToolkit.registerPrimaryStage();
    var approval = new Request.Approval("1", "rm x", "", List.of(Choice.ONCE, Choice.DENY), true);
    List<Request.Answer> answers = new CopyOnWriteArrayList<>();

    ApprovalForm form =
        asyncFx(() -> pressEverything(new ApprovalForm(approval, answers::add))).get();

    assertThat(answers).containsExactly(new Decision(Choice.DENY));
    await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () -> {
              asyncFx(() -> pressEverything(form)).get();
              return answers.contains(new Decision(Choice.ONCE));
            });
  }

  @Test
  void charactersThatWouldHideOrReorderACommandAreNamed() {
    String command = "ls " + Character.toString(0x202E) + "é\r\n\trm";

    assertThat(ApprovalForm.spelledOut(command)).isEqualTo("ls ‹U+202E›é‹U+000D›\n\trm");
  }

  private static ApprovalForm pressEverything(ApprovalForm form) {
    form.lookupAll(".button").forEach(node -> ((Button) node).fire());
    return form;
  }
}
