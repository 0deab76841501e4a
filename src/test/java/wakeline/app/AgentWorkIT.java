package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.FaultRelay;
import wakeline.rig.LinkShape;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/**
 * Pictures, files, second tries, settings and background work, in the whole window on a real Hermes
 * behind a relay.
 */
@ExtendWith(RealHermesExtension.class)
class AgentWorkIT {
  @TempDir private Path folder;
  private RealHermes hermes;
  private FaultRelay relay;
  private AppRobot app;

  @BeforeEach
  void connect(RealHermes real) throws Exception {
    hermes = real;
    relay = FaultRelay.start(hermes.url());
    app = new AppRobot(folder).connect(relay.url(), hermes.token()).see("Connected");
  }

  @AfterEach
  void stop() {
    app.close();
    relay.close();
  }

  private Path onGateway(String name, byte[] content) throws IOException {
    return Files.write(
        Files.createDirectories(hermes.home().resolve("made")).resolve(name), content);
  }

  /** Noise does not compress, so this takes several chunks. */
  private static byte[] noise() throws IOException {
    var picture = new BufferedImage(400, 300, BufferedImage.TYPE_INT_RGB);
    picture.setRGB(0, 0, 400, 300, new Random(1).ints(400 * 300).toArray(), 0, 400);
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(picture, "png", bytes);
    return bytes.toByteArray();
  }

  private AppRobot turn(String prompt) {
    return app.say(prompt).see("You said: " + prompt).awaitIdle();
  }

  @Test
  void aPictureSurvivesACutAndIsThereOffline() throws Exception {
    Path chart = onGateway("a chart & more#1.png", noise());
    turn("hello");
    assertThat(hermes.model().lastRequest().at("/messages/0/content").asText())
        .contains("MEDIA:/absolute/path");
    relay.shape(LinkShape.LOOPBACK.withRate(1_000_000));

    app.say("MEDIA:" + chart).see("KiB of 35");
    relay.reset();
    app.awaitButton("Open the picture a chart & more#1.png");

    relay.refuse(true);
    app.close();
    app = new AppRobot(folder);
    app.click("Open the picture a chart & more#1.png");
    assertThat(app.sideWindow().getTitle()).isEqualTo("a chart & more#1.png");
  }

  @Test
  void aFileHasItsSizeAndOneThatCannotBeHadSaysWhy() throws IOException {
    Path large = onGateway("huge.bin", new byte[0]);
    try (var file = new RandomAccessFile(large.toFile(), "rw")) {
      file.setLength(101 << 20);
    }
    app.say(
            "MEDIA:"
                + onGateway("report.csv", new byte[5_000])
                + " MEDIA:"
                + onGateway("empty.txt", new byte[0]))
        .see("report.csv", "5 KiB", "Save…", "empty.txt", "0 KiB")
        .awaitIdle();
    app.say("MEDIA:/no/such.png").see("such.png", "does not have this file").awaitIdle();
    app.say("MEDIA:\"" + onGateway(".env", new byte[9]) + "\"").see("does not allow").awaitIdle();
    app.say("MEDIA:" + large).see("huge.bin", "over the limit of 100 MiB").awaitIdle();
    app.say("MEDIA:" + onGateway("fake.png", new byte[9])).see("fake.png", "not a picture");
  }

  @Test
  void aMessageIsEditedRegeneratedUndoneAndBranched() {
    turn("first");
    turn("secnod");
    app.choose("Edit Last Message").seeBox("secnod");
    turn("second").seeNo("secnod");

    int turns = hermes.model().prompts().size();
    app.choose("Regenerate Last Reply");
    AppRobot.eventually(() -> assertThat(hermes.model().prompts()).hasSize(turns + 1));
    app.see("You said: second").awaitIdle();
    assertThat(promptsOfLastRequest()).containsExactly("first", "second");

    turn("third");
    app.say("/undo 2")
        .see("Undo the last 2 turns?")
        .click("Branch instead")
        .seeNo("second")
        .awaitIdle();
    turn("other");
    assertThat(promptsOfLastRequest()).containsExactly("first", "other");

    app.choose("Next Chat")
        .see("third")
        .say("/undo 2")
        .click("Undo")
        .seeBox("second")
        .seeNo("third");
    turn("last");
    assertThat(promptsOfLastRequest()).containsExactly("first", "last");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEarlierMessageIsRerunOnceAcrossACut(boolean callArrives) {
    turn("first");
    turn("second");
    turn("third");
    int turns = hermes.model().prompts().size();
    relay.latency(Duration.ofMillis(100), Duration.ZERO);

    app.chooseAt("second", "Edit and rerun")
        .seeBox("second")
        .fill("#composer", "2nd")
        .press(KeyCode.ENTER)
        .see("Drop 1 later turn?");
    // The last request before the rewind reads the rows that it would drop.
    var reads = new AtomicInteger();
    var cut = new CompletableFuture<Void>();
    relay.setListener(
        chunk -> {
          if (chunk.toServer()
              && StandardCharsets.ISO_8859_1
                  .decode(chunk.bytes().duplicate())
                  .toString()
                  .matches("(?s)GET /api/sessions/.*limit=(8|40)&.*")
              && reads.getAndIncrement() == 0) {
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)
                .execute(
                    () ->
                        (callArrives
                                ? relay.cutAfterRequest(40)
                                : relay.cutBeforeRequest(bytes -> bytes >= 40))
                            .thenRun(() -> cut.complete(null))
                            .join());
          }
        });
    app.click("Drop and rerun");
    cut.orTimeout(40, TimeUnit.SECONDS).join();
    relay.reset();

    app.see("You said: 2nd").seeNo("third").awaitIdle();
    turn("then");
    assertThat(promptsOfLastRequest()).containsExactly("first", "2nd", "then");
    assertThat(hermes.model().prompts()).hasSize(turns + 2);
  }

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

  private Image lastPicture() {
    return app.stage().getScene().getRoot().lookupAll("#transcript .picture .image-view").stream()
        .max(Comparator.comparingDouble(it -> it.localToScene(0, 0).getY()))
        .map(it -> ((ImageView) it).getImage())
        .orElseThrow(AssertionError::new);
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

  private void deleteOnGateway(String name) throws IOException {
    try (Stream<Path> copies = Files.find(hermes.home(), 5, (it, _) -> it.endsWith(name))) {
      Files.delete(copies.findFirst().orElseThrow());
    }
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

  @Test
  void theEffortAndTheFolderAreForOneChatAndLeaveTheConfigAlone() throws IOException {
    turn("hello");
    byte[] config = Files.readAllBytes(hermes.home().resolve("config.yaml"));
    Path work = Files.createDirectories(hermes.home().resolve("my work"));

    app.chooseIn("#effort", "Extra high").see("Extra high");
    app.click("#folder")
        .fill("#folder-path", "/no/such")
        .click("Use this folder")
        .see("does not exist");
    app.fill("#folder-path", "\"" + work + "\"")
        .click("Use this folder")
        .seeNo("Use this folder")
        .see("my work");
    app.say("where are you").see("The command ran.").awaitIdle();
    hermes.kill();
    hermes.start();
    turn("thanks").see("Extra high");
    assertThat(hermes.model().lastRequest().path("messages").toString()).contains("my work");

    app.choose("New Chat");
    turn("another").seeNo("Extra high").seeNo("my work");
    assertThat(hermes.home().resolve("config.yaml")).hasBinaryContent(config);
  }

  @Test
  void aProcessShowsItsOutputAndIsStoppedAfterACut() {
    app.say("start a server").see("Process", "Running", "Request ");
    relay.refuse(true);
    relay.reset();
    app.see("State unknown");
    relay.refuse(false);
    app.click("Stop “for n in $(seq 600); do echo Request $n; sleep 0…”").see("Process", "Stopped");
  }

  @Test
  void aSubagentShowsItsStepAndIsStoppedAfterACut() {
    app.say("hand over").see("Subagent", "Wait for the build", "Running", "sleep 100");
    relay.refuse(true);
    relay.reset();
    app.see("State unknown");
    relay.refuse(false);
    app.click("Stop “Wait for the build to end”");
    app.see("Subagent", "Stopped");
  }

  private List<String> promptsOfLastRequest() {
    return hermes
        .model()
        .lastRequest()
        .path("messages")
        .valueStream()
        .filter(it -> it.path("role").asText().equals("user"))
        .map(it -> it.path("content").asText().lines().findFirst().orElse(""))
        .toList();
  }
}
