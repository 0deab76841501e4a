package wakeline.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(RealHermesExtension.class)
class RealHermesIT {
  private final RealHermes hermes;

  RealHermesIT(RealHermes hermes) {
    this.hermes = hermes;
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs Linux's namespaces")
  void canReachLoopbackOnly() throws IOException {
    int inspected = 0;
    for (ProcessHandle process : hermes.processes()) {
      Path proc = Path.of("/proc/" + process.pid());
      try {
        if (hermes.namespaced()) {
          assertThat(interfaces(proc)).containsExactly("lo");
          assertThat(Files.readSymbolicLink(proc.resolve("ns/pid_for_children")))
              .isNotEqualTo(Files.readSymbolicLink(Path.of("/proc/self/ns/pid")));
        } else {
          assertThat(Files.readString(proc.resolve("environ")))
              .contains("HTTP_PROXY=http://127.0.0.1:", "HTTPS_PROXY=http://127.0.0.1:");
        }
        inspected++;
      } catch (NoSuchFileException _) {
        // A short-lived child of Hermes has gone since it was listed.
      }
    }
    assertThat(inspected).isGreaterThanOrEqualTo(hermes.namespaced() ? 3 : 1);
  }

  @Test
  void theModelCountsEachTurnOnce() {
    int before = hermes.model().prompts().size();
    assertThat(runTurn("twice").path("text").asText()).isEqualTo("You said: twice");
    assertThat(runTurn("twice").path("text").asText()).isEqualTo("You said: twice");
    assertThat(runTurn("fail now").path("status").asText()).isEqualTo("error");

    assertThat(hermes.model().prompts().stream().skip(before))
        .containsExactly("twice", "twice", "fail now");
  }

  @Test
  void anApprovedDeleteRemovesTheScratchFolderAndCountsAsOneTurn() {
    int before = hermes.model().prompts().size();
    try (var client = connect()) {
      client.call("client.capabilities", Map.of("server_requests", true));
      String chat = client.result("session.create", Map.of()).path("session_id").asText();
      client.result("prompt.submit", Map.of("session_id", chat, "text", "delete it"));
      client.await("an approval", frame -> frame.findValue("pattern_key") != null);
      assertThat(hermes.model().scratch()).isDirectory().hasParent(hermes.home());

      client.result("approval.respond", Map.of("session_id", chat, "choice", "once"));
      client.awaitEvent("message.complete");
    }
    assertThat(hermes.model().scratch()).doesNotExist();
    assertThat(hermes.model().prompts().stream().skip(before)).containsExactly("delete it");
  }

  @Test
  void aKillDropsSocketsAndARestartKeepsPortAndHome() throws IOException {
    runTurn("remember me");
    List<ProcessHandle> processes = hermes.processes();
    try (var client = connect()) {
      hermes.kill();
      await().until(client::isClosed);
    }
    await().until(() -> processes.stream().noneMatch(ProcessHandle::isAlive));
    assertThatThrownBy(() -> new Socket(hermes.url().getHost(), hermes.url().getPort()).close())
        .isInstanceOf(ConnectException.class);

    hermes.start();
    try (var client = connect()) {
      assertThat(client.result("session.list", Map.of()).findValuesAsText("preview"))
          .contains("remember me");
    }
  }

  @Test
  void aFrozenGatewayAnswersOnceThawed() {
    try (var client = connect()) {
      hermes.freeze();
      var pong = client.ping("awake?");
      assertThatThrownBy(() -> pong.get(200, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      hermes.thaw();
      assertThat(pong.join()).isEqualTo("awake?");
    }
  }

  @Test
  void aSeededChatIsListedResumedAndContinuedWithoutCompression() throws Exception {
    String stored = hermes.seedChat(1_000);
    try (var client = connect()) {
      assertThat(client.result("session.list", Map.of()).findValuesAsText("id")).contains(stored);
      JsonNode resumed = client.result("session.resume", Map.of("session_id", stored));
      assertThat(resumed.path("messages").toString()).contains("Message 1: ", "Message 1000: ");
      String chat = resumed.path("session_id").asText();
      client.result("prompt.submit", Map.of("session_id", chat, "text", "go on"));
      assertThat(client.awaitEvent("message.complete").at("/payload/text").asText())
          .isEqualTo("You said: go on");
      assertThat(client.result("session.history", Map.of("session_id", chat)).toString())
          .contains("Message 500: ");
    }
  }

  private WireClient connect() {
    var client = new WireClient(hermes.url(), hermes.token());
    client.awaitEvent("gateway.ready");
    return client;
  }

  private JsonNode runTurn(String prompt) {
    try (var client = connect()) {
      String chat = client.result("session.create", Map.of()).path("session_id").asText();
      client.result("prompt.submit", Map.of("session_id", chat, "text", prompt));
      return client.awaitEvent("message.complete").path("payload");
    }
  }

  private static List<String> interfaces(Path proc) throws IOException {
    return Files.readAllLines(proc.resolve("net/dev")).stream()
        .filter(line -> line.contains(":"))
        .map(line -> line.substring(0, line.indexOf(':')).strip())
        .toList();
  }
}
