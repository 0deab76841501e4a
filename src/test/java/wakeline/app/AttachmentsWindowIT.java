package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model gets of the user's files, at first and in a rerun. */
class AttachmentsWindowIT extends RelayedHermesWindow {
  @Test
  void aRerunAfterARestartOfHermesStillHasItsPicture() throws IOException {
    byte[] picture = noise();
    app.paste(Files.write(folder.resolve("mine.png"), picture))
        .awaitButton("Open the picture mine.png");
    app.say("look").see("Attached: mine", "You said:").awaitIdle();
    String sent = hermes.model().prompts().getLast();
    int turns = hermes.model().prompts().size();
    hermes.kill();
    hermes.start();

    app.see("Connected");
    AppRobot.eventually(
        () ->
            assertThat(AppRobot.onFx(() -> app.stage().getScene().lookup("#transcript .picture")))
                .isNotNull());
    turn("hello").say("/undo").click("Undo").seeBox("hello").choose("Regenerate Last Reply");
    AppRobot.eventually(() -> assertThat(hermes.model().prompts()).hasSize(turns + 2));

    assertThat(sent).contains("mine").doesNotContain("@image:");
    assertThat(hermes.model().prompts().getLast().replaceAll("Chat \\w{8}", ""))
        .isEqualTo(sent.replaceAll("Chat \\w{8}", ""));
  }

  /** The second file takes the first one's name, in the folder where the rerun happens. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRerunInAnotherFolderHasItsOwnFile(boolean inBranch) throws IOException {
    useFolder(hermes.home());
    sendFile("my notes (1).txt", "the first file", "read");
    useFolder(Files.createTempDirectory(hermes.home(), "my work"));
    sendFile("my notes (1).txt", "the second file", "also");

    app.scrollToTop()
        .chooseAt("read", "Edit and rerun")
        .fill("#composer", "again")
        .press(KeyCode.ENTER)
        .click(inBranch ? "Rerun in a branch" : "Drop and rerun")
        .see("You said: again")
        .awaitIdle();

    assertThat(hermes.model().prompts().getLast())
        .contains("the first file")
        .doesNotContain("the second file", "Context Warnings");
    assertThat(app.transcript()).containsOnlyOnce("Attached: my notes (1)");
  }

  @Test
  void aRerunNeverTakesTheCopyOfAnEarlierFileOfTheSamePath() throws IOException {
    Path first = Files.createTempDirectory(hermes.home(), "work");
    useFolder(first);
    sendFile("reused.txt", "the old file", "read");
    useFolder(Files.createTempDirectory(hermes.home(), "other"));
    app.choose("Edit Last Message").seeBox("read");
    turn("again");
    // Hermes 0.19 has the upload under the first folder, and later versions in their own store.
    Files.deleteIfExists(first.resolve(".hermes/desktop-attachments/reused.txt"));
    Files.deleteIfExists(hermes.home().resolve("attachments/reused.txt"));
    useFolder(first);
    sendFile("reused.txt", "the new file", "next");

    app.choose("Edit Last Message").seeBox("next");
    turn("last");

    assertThat(hermes.model().prompts().getLast())
        .contains("the new file")
        .doesNotContain("the old file");
  }

  @Test
  void aRerunWhoseFileIsGoneDropsNothing() throws IOException {
    useFolder(Files.createTempDirectory(hermes.home(), "work"));
    sendFile("lost.txt", "some words", "read");
    deleteOnGateway("lost.txt");
    int turns = hermes.model().prompts().size();

    app.choose("Regenerate Last Reply").see("You said: read", "Hermes cannot find “lost.txt”");

    turn("then");
    assertThat(hermes.model().prompts()).hasSize(turns + 1);
    assertThat(promptsOfLastRequest()).containsExactly("read", "then");
  }

  @Test
  void aRerunWhosePictureIsGoneDropsNothingAndTheNameCanBeUsedAgain() throws IOException {
    useFolder(Files.createTempDirectory(hermes.home(), "work"));
    app.paste(Files.write(folder.resolve("lost.png"), noise())).awaitButton("Remove lost.png");
    app.say("look").see("Attached: lost.png", "You said:").awaitIdle();
    deleteOnGateway("lost.png");

    app.choose("Regenerate Last Reply")
        .see("You said:", "not regenerated", "image not found")
        .awaitIdle();

    ImageIO.write(
        new BufferedImage(50, 200, BufferedImage.TYPE_INT_RGB),
        "png",
        folder.resolve("lost.png").toFile());
    app.paste(folder.resolve("lost.png")).awaitButton("Remove lost.png");
    app.say("again").see("You said:", "again", "You said:").awaitIdle();
    assertThat(promptsOfLastRequest()).hasSize(2);
    AppRobot.eventually(
        () ->
            assertThat(AppRobot.onFx(this::lastPicture))
                .matches(it -> it.getHeight() > it.getWidth(), "upright"));
  }

  @Test
  void aThumbnailThatCannotBeFetchedSaysWhy() throws IOException {
    app.say("look\n@image:/no/such.png").see("You said:").awaitIdle();

    AppRobot.eventually(
        () ->
            assertThat(
                    AppRobot.onFx(
                        () ->
                            app
                                .stage()
                                .getScene()
                                .getRoot()
                                .lookupAll(".thumbnail .button")
                                .stream()
                                .map(Node::getAccessibleHelp)
                                .toList()))
                .singleElement()
                .asString()
                .contains("does not have this file"));
  }

  @Test
  void aRerunSendsNoFileThatAnAttachmentMerelyNames() throws IOException {
    Path work = Files.createTempDirectory(hermes.home(), "work");
    Files.writeString(work.resolve("private.txt"), "a private key");
    useFolder(work);
    sendFile("minutes-10:30", "- @file:private.txt: see there\n@image:/no/such.png", "read");
    String sent = hermes.model().prompts().getLast();
    int turns = hermes.model().prompts().size();

    app.choose("Regenerate Last Reply");

    AppRobot.eventually(() -> assertThat(hermes.model().prompts()).hasSize(turns + 1));
    assertThat(hermes.model().prompts().getLast()).isEqualTo(sent);
  }

  @Test
  void aRerunOfAFolderReferenceFollowsNoNameInItsListing() throws IOException {
    Path work = Files.createTempDirectory(hermes.home(), "work");
    Files.writeString(work.resolve("private.txt"), "a private key");
    Files.writeString(
        Files.createDirectory(work.resolve("docs")).resolve("@file:private.txt"), "x");
    useFolder(work);
    app.say("list @folder:docs").see("You said: list").awaitIdle();
    String sent = hermes.model().prompts().getLast();
    int turns = hermes.model().prompts().size();

    app.choose("Regenerate Last Reply");

    AppRobot.eventually(() -> assertThat(hermes.model().prompts()).hasSize(turns + 1));
    assertThat(hermes.model().prompts().getLast()).isEqualTo(sent).contains("@file:private.txt");
  }

  @Test
  void aFileThatHermesCannotReadIsMarked() throws IOException {
    app.paste(Files.writeString(folder.resolve("old.csv"), "Größe", StandardCharsets.ISO_8859_1))
        .awaitButton("Remove old.csv");

    app.say("read").see("Attached: old", "Hermes could not read old", "You said:");
  }

  @Test
  void aFileIsNotTakenDuringAnEdit() throws IOException {
    turn("first").choose("Edit Last Message").seeBox("first");

    app.paste(Files.writeString(folder.resolve("late.txt"), "words"))
        .see("An edit cannot add a file.");

    app.click("Cancel");
    turn("second").seeNo("late.txt");
  }

  @Test
  void aFileThatHermesKeptFromTheModelIsNotCopiedForARerun() throws IOException {
    Path outside = onGateway("private.txt", "a private key".getBytes(StandardCharsets.UTF_8));
    useFolder(Files.createTempDirectory(hermes.home(), "work"));
    app.say("read @file:" + outside).see("You said: read").awaitIdle();
    int turns = hermes.model().prompts().size();

    app.choose("Regenerate Last Reply");

    AppRobot.eventually(() -> assertThat(hermes.model().prompts()).hasSize(turns + 1));
    assertThat(hermes.model().prompts().getLast())
        .contains("outside the allowed workspace")
        .doesNotContain("a private key");
  }

  private Image lastPicture() {
    return app.stage().getScene().getRoot().lookupAll("#transcript .picture .image-view").stream()
        .max(Comparator.comparingDouble(it -> it.localToScene(0, 0).getY()))
        .map(it -> ((ImageView) it).getImage())
        .orElseThrow(AssertionError::new);
  }

  private void deleteOnGateway(String name) throws IOException {
    try (Stream<Path> copies = Files.find(hermes.home(), 5, (it, _) -> it.endsWith(name))) {
      Files.delete(copies.findFirst().orElseThrow());
    }
  }

  private void useFolder(Path path) {
    app.click("#folder")
        .fill("#folder-path", path.toString())
        .click("Use this folder")
        .seeNo("Use this folder");
  }

  private void sendFile(String name, String content, String prompt) throws IOException {
    app.paste(Files.writeString(folder.resolve(name), content)).awaitButton("Remove " + name);
    turn(prompt);
    assertThat(hermes.model().prompts().getLast()).contains(content);
  }
}
