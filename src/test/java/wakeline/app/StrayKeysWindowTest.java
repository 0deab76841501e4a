package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.eventually;
import static wakeline.app.AppRobot.onFx;

import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.ui.chat.ChatPane;

/** Words that are meant for another field never reach the agent as a prompt. */
class StrayKeysWindowTest {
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

    onFx(
        () -> {
          var pane = (ChatPane) app.stage().getScene().lookup(".conversation").getParent();
          pane.nextChat();
          pane.renameChat();
          var title = (TextField) app.stage().getScene().getFocusOwner();
          title.replaceSelection("Trip");
          return title;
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

  private Node focused() {
    return onFx(() -> app.stage().getScene().getFocusOwner());
  }
}
