package wakeline.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.eventually;
import static wakeline.app.AppRobot.onFx;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;

/** The writing side of a chat, in the whole window and by keyboard. */
class ComposerWindowIT {
  @TempDir Path home;
  @TempDir Path elsewhere;
  private DemoGateway gateway;
  private AppRobot app;

  @BeforeEach
  void start() throws Exception {
    gateway = DemoGateway.start(Files.createDirectory(elsewhere.resolve("gateway")));
    app = new AppRobot(home);
    app.connect(gateway.url(), gateway.token()).see("Connected");
  }

  @AfterEach
  void stop() {
    app.close();
    gateway.close();
  }

  @Test
  void pastedFilesGoAsTheyWereAndCommandsRun() throws IOException {
    Path notes = Files.writeString(elsewhere.resolve("notes.txt"), "first");
    List<File> files = List.of(notes.toFile(), elsewhere.toFile());
    onFx(
        () -> {
          Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.FILES, files));
          box().paste();
          return files;
        });
    app.see("is a folder", "notes.txt", "1 KiB");
    Files.writeString(notes, "changed");
    app.click("Send").see("See the attachment.", "Attached: notes.txt").seeNo("1 KiB");
    assertThat(elsewhere.resolve("gateway/attachments/notes.txt")).hasContent("first");

    app.seeNo("Stop")
        .fill("#composer", "/")
        .see("/new")
        .type("sta")
        .see("/status")
        .press(KeyCode.TAB);
    app.seeBox("/status ").press(KeyCode.ENTER).seeBox("");
    seeOutput("Model: scripted-demo");
    app.fill("#composer", "/tmp is full").press(KeyCode.ENTER).see("no command /tmp");
    app.seeBox("/tmp is full").say("/model small").see("scripted-small").press(KeyCode.ENTER);
    app.seeNo("Model for this chat").say("/status");
    seeOutput("Model: scripted-small");
    app.click("#new-chat").seeNo("/status");
  }

  @Test
  void enterBelongsToAnInputMethodWhileItComposes() {
    app.fill("#composer", "");
    compose(List.of(new InputMethodTextRun("にほん", InputMethodHighlight.SELECTED_RAW)), "");
    app.seeBox("にほん").press(KeyCode.ENTER);
    compose(List.of(), "日本");

    app.seeBox("日本").press(KeyCode.ENTER).see("You said: 日本").seeNo("にほん");
  }

  @Test
  void aPasswordAskedForInAnotherChatIsTypedInItsOwnFieldAndKeptNowhere() throws IOException {
    app.say("use sudo").see("Hermes asks for the sudo password");
    eventually(() -> assertThat(focused().getId()).isEqualTo("secret"));
    app.click("#new-chat").see("Hermes waits for your answer in “use sudo”").click("Show");
    app.seeNo("Hermes waits for your answer");
    eventually(() -> assertThat(focused().getId()).isEqualTo("secret"));

    app.type("hunter2").press(KeyCode.ENTER).see("The command ran.", "Sent.");

    try (Stream<Path> all = Files.walk(home)) {
      assertThat(all.filter(it -> it.toString().matches(".*\\.db(-wal)?")))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("hunter2"));
    }
  }

  @Test
  void aQuestionIsAnsweredByKeyboard() {
    app.say("ask me").see("Skip").choose("Go to Waiting Request");

    app.press(KeyCode.DOWN).press(KeyCode.ENTER).see("You chose blue.");
  }

  @Test
  void theHeadingAndTheBoxStayInTheSmallestWindowWhateverIsOpen() {
    onFx(
        () -> {
          app.stage().setWidth(820);
          app.stage().setHeight(560);
          return box();
        });

    app.say("delete it").see("Allow once").say("/status");
    seeOutput("Model:");
    app.fill("#composer", "/help").press(KeyCode.ENTER).see("Start a new chat");

    eventually(
        () -> {
          Bounds pane = inScene(".conversation");
          assertThat(pane.getHeight()).isLessThan(560);
          assertThat(pane.contains(inScene(".chat-heading"))).isTrue();
          assertThat(pane.contains(inScene(".composer-buttons"))).isTrue();
        });
  }

  @Test
  void aChatIsRenamedAndItsDeletionNamesTheDraft() {
    app.say("hello").see("You said: hello").seeNo("Stop").say("/title Trip").see("Trip", "Trip");
    app.fill("#composer", "half a thought");
    onFx(() -> focus("#chats"));

    app.press(KeyCode.DELETE).see("Delete “Trip”?", "along with your draft");
    app.click("#confirm-delete").seeNo("Trip").seeBox("");
  }

  private void compose(List<InputMethodTextRun> composed, String committed) {
    onFx(
        () -> {
          box()
              .fireEvent(
                  new InputMethodEvent(
                      InputMethodEvent.INPUT_METHOD_TEXT_CHANGED, composed, committed, 0));
          return committed;
        });
  }

  private Node focus(String id) {
    Node node = app.stage().getScene().lookup(id);
    node.requestFocus();
    return node;
  }

  private void seeOutput(String words) {
    var output = onFx(() -> (TextArea) app.stage().getScene().lookup("#command-output"));
    eventually(() -> assertThat(AppRobot.<String>onFx(output::getText)).contains(words));
  }

  private Bounds inScene(String selector) {
    return onFx(
        () -> {
          Node node = app.stage().getScene().lookup(selector);
          return node.localToScene(node.getLayoutBounds());
        });
  }

  private TextArea box() {
    return (TextArea) focus("#composer");
  }

  private Node focused() {
    return onFx(() -> app.stage().getScene().getFocusOwner());
  }
}
