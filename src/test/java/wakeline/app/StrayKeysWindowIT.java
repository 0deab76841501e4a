package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.eventually;
import static wakeline.app.AppRobot.onFx;

import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.demo.DemoGateway;
import wakeline.ui.chat.ChatPane;

/** Words that are meant for another field never reach the agent as a prompt. */
class StrayKeysWindowIT {
  private DemoGateway gateway;
  private AppRobot app;

  @BeforeEach
  void start(@TempDir Path home, @TempDir Path gatewayHome) throws Exception {
    gateway = DemoGateway.start(gatewayHome);
    app = new AppRobot(home);
    app.connect(gateway.url(), gateway.token()).see("Connected");
    app.say("first").see("You said: first").seeNo("Stop");
  }

  @AfterEach
  void stop() {
    app.close();
    gateway.close();
  }

  @Test
  void f2RenamesAChatThatWasClicked() {
    app.click("#new-chat").say("second").see("You said: second").seeNo("Stop");
    app.select("first").see("You said: first").press(KeyCode.F2);

    assertThat(focused().getId()).isEqualTo("chat-title");
    app.type("Trip").press(KeyCode.ENTER).see("Trip", "Trip");
    assertThat(app.transcript()).doesNotContain("Trip");
  }

  @Test
  void aRenameThatOutrunsTheOpeningOfAChatRenamesThatChat() {
    app.click("#new-chat").say("second").see("You said: second").seeNo("Stop");

    beforeAnyAnswer(
        pane -> {
          pane.nextChat();
          pane.renameChat();
          type("Trip");
        });
    app.see("You said: first");

    assertThat(focused().getId()).isEqualTo("chat-title");
    app.press(KeyCode.ENTER).see("second", "Trip", "Trip");
  }

  @Test
  void aModelThatIsAskedForDuringATurnIsTypedInThePicker() {
    app.say("delete it").see("Allow once").choose("Choose Model…");

    assertThat(focused().getId()).isEqualTo("model-filter");
    app.type("small").see("scripted-small").press(KeyCode.ENTER).see("once this turn is over");
    assertThat(focused().getId()).isEqualTo("model-filter");
  }

  @Test
  void thePickerKeepsTheKeysWhenTheModelsCannotBeRead() {
    gateway.close();
    app.see("Reconnecting").choose("Choose Model…").see("list of models");

    eventually(() -> assertThat(focused().getId()).isEqualTo("model-filter"));
    app.type("small").press(KeyCode.ENTER).seeBox("");
  }

  @Test
  void aPickerThatOutrunsTheOpeningOfAChatStaysOpenForThatChat() {
    beforeAnyAnswer(
        pane -> {
          pane.newChat();
          pane.pickModel();
        });
    app.seeNo("You said: first");

    assertThat(focused().getId()).isEqualTo("model-filter");
    app.see("scripted-small");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scripted-small", "scripted-costly"})
  void aLateAnswerToThePickerLeavesTheKeysInTheTitle(String model) {
    app.choose("Choose Model…").see(model).fill("#model-filter", model);

    beforeAnyAnswer(
        pane -> {
          enter();
          pane.renameChat();
        });
    app.seeNo("Switching to");

    assertThat(focused().getId()).isEqualTo("chat-title");
  }

  @Test
  void aLateAnswerToARenameLeavesTheKeysInThePicker() {
    beforeAnyAnswer(
        pane -> {
          pane.renameChat();
          type("Trip");
          enter();
          pane.pickModel();
        });
    app.see("Trip", "Trip", "scripted-small");

    assertThat(focused().getId()).isEqualTo("model-filter");
  }

  @Test
  void aTitleThatIsExtendedBeforeTheAnswerStaysOpen() {
    beforeAnyAnswer(
        pane -> {
          pane.renameChat();
          type("Trip");
          enter();
          type(" to");
        });
    app.see("Trip").type(" Rome");

    assertThat(focused().getId()).isEqualTo("chat-title");
    app.press(KeyCode.ENTER).see("Trip to Rome", "Trip to Rome");
  }

  @Test
  void theMessageAfterATitleCommandIsTypedInTheBox() {
    app.fill("#composer", "/title Trip");

    beforeAnyAnswer(
        pane -> {
          pane.lookup("#composer")
              .fireEvent(
                  new KeyEvent(
                      KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
          assertThat(pane.getScene().getFocusOwner().getId()).isEqualTo("composer");
        });

    app.see("Trip", "Trip").seeBox("");
  }

  /** Answers arrive on the FX thread, so none can come between these steps. */
  private void beforeAnyAnswer(Consumer<ChatPane> steps) {
    onFx(
        () -> {
          var pane = (ChatPane) app.stage().getScene().lookup(".conversation").getParent();
          steps.accept(pane);
          return pane;
        });
  }

  private void type(String text) {
    ((TextInputControl) app.stage().getScene().getFocusOwner()).replaceSelection(text);
  }

  private void enter() {
    app.stage().getScene().getFocusOwner().fireEvent(new ActionEvent());
  }

  private Node focused() {
    return onFx(() -> app.stage().getScene().getFocusOwner());
  }
}
