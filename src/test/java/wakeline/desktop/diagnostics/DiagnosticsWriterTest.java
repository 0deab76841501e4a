package wakeline.desktop.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsWriterTest {
  /** Each holds "hunter", which must not come out. */
  private static final List<String> PLANTED =
      List.of(
          "dial ws://gw:9119/api/ws?token=hunter&x=1 failed",
          "GET /api/ws?ticket=hunter HTTP/1.1",
          "https://gw/callback?code=hunter",
          "https://gw/#hunter",
          "proxy http://me:hunter@proxy:3128 said no",
          "proxy http://me:p@ss/hunter@proxy:3128 said no",
          "Authorization: Basic hunter==",
          "proxy-authorization=Negotiate hunter",
          "sent Bearer hunter.22",
          "Set-Cookie: a=b; hermes=hunter; Path=/",
          "X-Hermes-Session-Token: hunter",
          "X-Anything: hunter",
          "CF-Access-Client-Id: hunter",
          "{\"password\": \"two words, hunter\"}",
          "{\\\"refresh_token\\\":\\\"hunter\\\"}",
          "WAKELINE_TOKEN=hunter",
          "OPENAI_API_KEY = 'hunter'",
          "hermes serve --session-token hunter",
          "rejected sk-proj-hunterhunter",
          "rejected eyJhbGciOi.hunter.c2ln",
          "rejected Zq3_hunter-8fKw0PLm2vXyT7aBc9dEfGh1JkLmN0pQ",
          "Cannot read /srv/hunter/.ssh/id_ed25519",
          "Cannot read \\srv\\hunter\\.ssh",
          "Cannot read /home/hunter/.hermes/config.yaml",
          "Cannot read /Users/hunter/.hermes",
          "Cannot read C:\\Users\\Ann hunter\\AppData");

  private static final List<String> USEFUL =
      List.of(
          "2026-03-01 10:00:00,123 INFO  [wakeline-core] [lifecycle] scheduling gateway reconnect in 1043ms",
          "websocket silent drop detected; forcing reconnect",
          "gw.example.com:9119 refused the token.",
          "\tat wakeline.link.JsonRpcGatewayClient.perform(JsonRpcGatewayClient.java:120)",
          "Caused by: javax.net.ssl.SSLHandshakeException: PKIX path building failed",
          "firstBackoff=PT1S, longestBackoff=PT30S",
          "Java 25.0.3+9-LTS, Eclipse Adoptium");

  @TempDir Path logs;
  @TempDir Path out;

  private Map<String, String> bundle(Map<String, List<String>> reports) throws IOException {
    Path zip = out.resolve("bundle.zip");
    new DiagnosticsWriter(logs, Path.of("/srv/hunter")).save(zip, reports);
    var entries = new HashMap<String, String>();
    try (var in = new ZipInputStream(Files.newInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        entries.put(entry.getName(), new String(in.readAllBytes(), UTF_8));
      }
    }
    return entries;
  }

  @Test
  void noPlantedSecretComesOutOfALogOrAReport() throws IOException {
    Files.write(logs.resolve("wakeline.log"), PLANTED);
    Files.write(logs.resolve("wakeline.2026-03-01.0.log"), PLANTED);
    Files.writeString(logs.resolve("hermes.log"), "hunter");

    Map<String, String> entries = bundle(Map.of("timeline.txt", PLANTED));

    assertThat(entries)
        .containsOnlyKeys("timeline.txt", "logs/wakeline.log", "logs/wakeline.2026-03-01.0.log");
    assertThat(entries.values())
        .allSatisfy(
            text ->
                assertThat(text)
                    .doesNotContain("hunter")
                    .hasLineCount(PLANTED.size())
                    .contains(
                        "ws://gw:9119/api/ws?", "@proxy:3128 said no", "~/.hermes/config.yaml"));
  }

  @Test
  void whatABugReportNeedsComesOutWhole() throws IOException {
    Files.write(logs.resolve("wakeline.log"), USEFUL);
    assertThat(bundle(Map.of()).get("logs/wakeline.log").lines()).isEqualTo(USEFUL);
  }

  @Test
  void aLogThatACrashCutInsideACharacterIsStillRead() throws IOException {
    Files.write(logs.resolve("wakeline.log"), new byte[] {'a', (byte) 0xE2, '\n', 'b'});
    assertThat(bundle(Map.of())).containsEntry("logs/wakeline.log", "a\uFFFD\nb\n");
  }

  @Test
  void aTargetThatCannotBeWrittenIsNamed() throws IOException {
    Path target = Files.createFile(out.resolve("file")).resolve("bundle.zip");
    assertThatThrownBy(() -> new DiagnosticsWriter(logs, out).save(target, Map.of()))
        .hasMessageStartingWith("Cannot save " + target);
  }
}
