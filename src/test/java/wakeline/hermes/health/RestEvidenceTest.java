package wakeline.hermes.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.RestEvidenceReader;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.link.ScriptedServer;

/** A check by REST requests few files, and still sees what a full read would. */
class RestEvidenceTest {
  @AutoClose private final ScriptedServer server = new ScriptedServer();
  private final RestEvidenceReader reader =
      new RestEvidenceReader(new HermesRest(server.address(), new SessionToken("token")));
  private final List<String> requested = new CopyOnWriteArrayList<>();
  private final HomeFixture home = new HomeFixture();
  @TempDir private Path folder;

  RestEvidenceTest() throws IOException {
    server.play(this::serveFiles);
  }

  @Test
  void theFirstCheckReadsEachFileOnce() throws IOException {
    home.recent();

    assertThat(check(true)).isEqualTo(home.records());
    assertThat(requested).hasSize(HomeFile.values().length - 1).doesNotHaveDuplicates();
  }

  @Test
  void aRunningGatewayCostsOnlyTheFilesThatItRewrites() throws IOException {
    home.recent();
    check(true);
    home.recentBeat(5, 1_000).ticker(5).put(HomeFile.TICKER_SUCCESS, "1772366395");

    assertThat(check(true)).isEqualTo(home.records());
    assertThat(requested)
        .containsExactlyInAnyOrder(
            HomeFile.STATE.path(),
            HomeFile.HEARTBEAT.path(),
            HomeFile.TICKER.path(),
            HomeFile.TICKER_SUCCESS.path());
  }

  @Test
  void aStopThatAFrozenGatewayIgnoresIsSeen() throws IOException {
    home.recent();
    check(true);
    home.recentBeat(100, 1_000).put(HomeFile.PLANNED_STOP, "{'target_pid':812}");

    assertThat(check(true).stops().stopPending()).isTrue();
  }

  @Test
  void anExitIsReadInFullUntilItHasSettled() throws IOException {
    home.recent();
    check(true);
    check(false);
    home.exited(0, "stopped", 1);

    assertThat(check(false)).isEqualTo(home.records());
  }

  @Test
  void aLongStoppedGatewayCostsFourFilesUntilOneOfThemChanges() throws IOException {
    home.recent().recentBeat(400, 1_000);
    check(false);
    check(false);
    assertThat(requested).hasSize(4);

    home.logs(900, 1, "gateway.start", "").exited(1, "failed", 1);

    assertThat(check(false)).isEqualTo(home.records());
  }

  private HomeRecords check(boolean running) throws IOException {
    home.writeTo(folder);
    requested.clear();
    var status = new ServerStatus(Json.object().put("gateway_running", running), HomeFixture.NOW);
    return reader.snapshot(status, "/home").records();
  }

  private void serveFiles(ScriptedServer.Peer peer) throws IOException {
    while (true) {
      String target = URLDecoder.decode(peer.nextRequest().split(" ", 3)[1], UTF_8);
      String name = target.substring("/api/fs/read-text?path=/home/".length());
      requested.add(name);
      Path file = folder.resolve(name);
      String body =
          Files.exists(file)
              ? Json.object().put("text", Files.readString(file)).toString()
              : "{\"detail\":\"File not found\"}";
      peer.write(
          "HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(Files.exists(file) ? 200 : 404, body.length(), body));
    }
  }
}
