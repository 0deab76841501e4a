package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.LinkShape;

/** The agent's pictures and files, second tries, settings and background work. */
class AgentWorkIT extends RelayedHermesWindow {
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
}
