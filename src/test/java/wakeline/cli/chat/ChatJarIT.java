package wakeline.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/**
 * {@code java -jar wakeline.jar chat --json} against real Hermes, with no display and no locale.
 */
@ExtendWith(RealHermesExtension.class)
class ChatJarIT {
  private static final Path JAR = Path.of("target", "wakeline.jar");
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final String tag = UUID.randomUUID().toString().substring(0, 8) + " ";
  private final List<Process> processes = new ArrayList<>();

  @TempDir private Path folder;
  private RealHermes hermes;
  private FaultRelay relay;

  @BeforeEach
  void startRelay(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    relay = FaultRelay.start(hermes.url());
    assertThat(JAR).as("the jar that `mvn package` builds").exists();
  }

  @AfterEach
  void stop() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    relay.close();
  }

  @Test
  void textSurvivesAnAsciiLocaleAndAHealthyLinkLogsNothing() throws IOException {
    var run = new Run(hermes.token());
    run.type("grüße, 你好 🌊");

    assertThat(run.finish()).isZero();
    assertThat(run.output().replies()).containsExactly("You said: " + tag + "grüße, 你好 🌊");
    assertThat(run.output().remarks()).isEmpty();
  }

  @Test
  void aLostLinkIsLoggedAndAnnouncedWithNoSecretOrText() throws IOException {
    var run = new Run(hermes.token());
    run.type("one");
    run.until(output -> output.replies().size() == 1);
    relay.cut();
    run.type("two");
    run.until(output -> output.replies().size() == 2);
    relay.reset();
    run.type("three");

    assertThat(run.finish()).isZero();
    assertThat(turnsRun()).containsExactly("one", "two", "three");
    assertThat(run.output().each("link", "state"))
        .containsSubsequence("connecting", "connected", "reconnecting", "connected");
    assertThat(run.output().err())
        .contains("[lifecycle] websocket silent drop detected; forcing reconnect")
        .containsPattern("\\[lifecycle] scheduling gateway reconnect in \\d+ms")
        .doesNotContain(hermes.token(), tag);
  }

  @Test
  void aWrongTokenEndsTheRunWhileInputIsStillOpen() throws IOException {
    var run = new Run("not-the-token");

    assertThat(run.exitCode()).isOne();
    assertThat(run.output().each("link", "state")).endsWith("refused");
    assertThat(run.output().err()).contains("WAKELINE_TOKEN").doesNotContain("not-the-token");
  }

  @Test
  void messagesQueuedOfflineSurviveAKillAndGoOnceInOrder() throws IOException {
    relay.refuse(true);
    var killed = new Run(hermes.token());
    killed.type("one", "two", "three");
    killed.until(output -> output.statesOf(tag + "three").contains("waiting"));
    killed.process.destroyForcibly().onExit().join();
    relay.refuse(false);

    var next = new Run(hermes.token());

    assertThat(next.finish()).isZero();
    assertThat(turnsRun()).containsExactly("one", "two", "three");
  }

  @Test
  void theOutputAndTheExitCodeAreThisRunsAlone() throws IOException {
    relay.refuse(true);
    var killed = new Run(hermes.token());
    killed.type("one", "fail now");
    killed.until(output -> output.statesOf(tag + "fail now").contains("waiting"));
    killed.process.destroyForcibly().onExit().join();

    relay.refuse(false);
    var next = new Run(hermes.token());
    next.type("mine");
    int exitCode = next.finish();

    assertThat(next.output().replies()).containsExactly("You said: " + tag + "mine");
    assertThat(next.output().each("delivery", "text")).containsOnly(tag + "mine");
    assertThat(exitCode).isZero();
    assertThat(next.output().err()).contains("earlier run");
    assertThat(turnsRun()).containsExactlyInAnyOrder("one", "fail now", "mine");
  }

  @Test
  void aReplyThatExhaustsTheMemoryEndsTheRunWithTheCause() throws IOException {
    var run = new Run(hermes.token(), "-Xmx48m");
    run.type("say megabytes");

    assertThat(run.finish()).isOne();
    assertThat(run.output().err()).contains("ran out of memory");
  }

  @Test
  void aRunThatIsStoppedHoldsItsMessagesSoThatRunningItAgainDoublesNothing() throws IOException {
    relay.refuse(true);
    var stopped = new Run(hermes.token());
    stopped.type("deploy");
    stopped.until(output -> output.statesOf(tag + "deploy").contains("waiting"));
    stopped.process.toHandle().destroy();
    stopped.process.onExit().join();
    relay.refuse(false);

    var again = new Run(hermes.token());
    again.type("deploy");

    assertThat(again.finish()).isZero();
    assertThat(stopped.output().statesOf(tag + "deploy")).endsWith("held");
    assertThat(stopped.output().err()).contains("Line 1 and the lines after it were not sent");
    assertThat(turnsRun()).containsExactly("deploy");
  }

  @Test
  void twoProcessesOnOneHomeEachSendOnlyTheirOwn() throws IOException {
    relay.refuse(true);
    var first = new Run(hermes.token());
    first.type("a1", "a2");
    first.until(output -> output.statesOf(tag + "a2").contains("waiting"));
    var second = new Run(hermes.token());
    second.type("b1", "b2");
    second.until(output -> output.statesOf(tag + "b2").contains("waiting"));

    relay.refuse(false);

    assertThat(first.finish()).isZero();
    assertThat(second.finish()).isZero();
    assertThat(first.output().replies())
        .containsExactly("You said: " + tag + "a1", "You said: " + tag + "a2");
    assertThat(second.output().replies())
        .containsExactly("You said: " + tag + "b1", "You said: " + tag + "b2");
    assertThat(turnsRun()).containsExactlyInAnyOrder("a1", "a2", "b1", "b2");
  }

  private List<String> turnsRun() {
    return hermes.model().prompts().stream()
        .filter(prompt -> prompt.contains(tag))
        .map(prompt -> prompt.replace(tag, ""))
        .toList();
  }

  private final class Run {
    private final Path out = Files.createTempFile(folder, "out", "");
    private final Path err = Files.createTempFile(folder, "err", "");
    private final Process process;

    Run(String token) throws IOException {
      this(token, "-Xmx512m");
    }

    Run(String token, String heap) throws IOException {
      var builder =
          new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:TieredStopAtLevel=1",
              heap,
              // Native libraries are unpacked here, and a killed process leaves them behind.
              "-Djava.io.tmpdir=" + folder,
              "-Djna.tmpdir=" + folder,
              "-jar",
              JAR.toString(),
              "chat",
              "--json",
              "--url",
              relay.url().toString());
      String home = folder.resolve("home").toString();
      builder.environment().clear();
      builder
          .environment()
          .putAll(Map.of("LANG", "C", "WAKELINE_HOME", home, "WAKELINE_TOKEN", token));
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      processes.add(process);
    }

    void type(String... lines) throws IOException {
      for (String line : lines) {
        process.outputWriter(UTF_8).append(tag + line + "\n").flush();
      }
    }

    void until(Predicate<ChatOutput> condition) {
      await().atMost(TIMEOUT).until(this::output, condition);
    }

    /** Ends the input, and waits for the exit code. */
    int finish() throws IOException {
      process.getOutputStream().close();
      return exitCode();
    }

    int exitCode() {
      until(_ -> !process.isAlive());
      return process.exitValue();
    }

    ChatOutput output() throws IOException {
      return new ChatOutput(
          new String(Files.readAllBytes(out), UTF_8), new String(Files.readAllBytes(err), UTF_8));
    }
  }
}
