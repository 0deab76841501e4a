package wakeline.ui.chat.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.testfx.util.WaitForAsyncUtils.asyncFx;
import static wakeline.ui.kit.Widgets.addStylesheet;

import atlantafx.base.theme.PrimerLight;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.ApprovalAnswer;
import wakeline.chat.model.Request.Choice;
import wakeline.ui.chat.ChatPane;

class ApprovalFormTest {

  @Test
  void aCommandThatHasJustAppearedCanOnlyBeDenied() throws Exception {
    FxToolkit.registerPrimaryStage();
    var approval = new Request.Approval("1", "rm x", "", List.of(Choice.ONCE, Choice.DENY), true);
    List<Request.Answer> answers = new CopyOnWriteArrayList<>();

    ApprovalForm form =
        asyncFx(() -> pressEverything(new ApprovalForm(approval, answers::add))).get();

    assertThat(answers).containsExactly(new ApprovalAnswer(Choice.DENY));
    await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () -> {
              asyncFx(() -> pressEverything(form)).get();
              return answers.contains(new ApprovalAnswer(Choice.ONCE));
            });
  }

  @Test
  void charactersThatWouldHideOrReorderACommandAreNamed() {
    String command = "ls " + Character.toString(0x202E) + "é\r\n\trm";

    assertThat(RequestForms.escapeInvisible(command)).isEqualTo("ls ‹U+202E›é‹U+000D›\n\trm");
  }

  @Test
  void aCommandWhoseEndIsOutOfViewSaysSo() throws Exception {
    FxToolkit.registerPrimaryStage();

    assertThat(asyncFx(() -> warnsOfMore("ls\nls")).get()).isFalse();
    assertThat(asyncFx(() -> warnsOfMore("ls" + "\n".repeat(40) + "rm x")).get()).isTrue();
  }

  @Test
  void aPaneThatWasHiddenWithAnApprovalInItIsStillStyled() throws Exception {
    FxToolkit.registerPrimaryStage();
    var approval = new Request.Approval("1", "rm x", "", List.of(Choice.ONCE), true);
    VBox pane = asyncFx(() -> new VBox(new ApprovalForm(approval, _ -> {}))).get();
    VBox holder = asyncFx(() -> new VBox(pane)).get();
    Scene scene = asyncFx(() -> new Scene(new VBox(new Label("above"), holder), 400, 600)).get();
    asyncFx(() -> scene.snapshot(null)).get();
    await()
        .atMost(Duration.ofSeconds(40))
        .until(() -> asyncFx(() -> !pane.lookup(".button").isDisabled()).get());

    var added = new Label("new");
    asyncFx(
            () -> {
              scene.snapshot(null);
              holder.getChildren().clear();
              pane.getChildren().add(added);
              holder.getChildren().add(pane);
              scene.snapshot(null);
            })
        .get();

    assertThat(added.getSkin()).isNotNull();
    assertThat(pane.lookup(".button").isDisabled()).as("it has just appeared again").isTrue();
  }

  private static boolean warnsOfMore(String command) {
    var form =
        new ApprovalForm(
            new Request.Approval("1", command, "", List.of(Choice.DENY), true), _ -> {});
    var root = new VBox(form);
    addStylesheet(root, ChatPane.class, "chat.css");
    var scene = new Scene(root, 400, 600);
    scene.setUserAgentStylesheet(new PrimerLight().getUserAgentStylesheet());
    scene.snapshot(null);
    root.layout();
    return form.lookup(".warning").isVisible();
  }

  private static ApprovalForm pressEverything(ApprovalForm form) {
    form.lookupAll(".button").forEach(node -> ((Button) node).fire());
    return form;
  }
}
