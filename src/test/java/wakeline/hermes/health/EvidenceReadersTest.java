package wakeline.hermes.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.health.evidence.EvidenceReader;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.LocalEvidenceReader;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.ShellEvidenceReader;
import wakeline.host.CommandResult;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;
import wakeline.net.route.Route;

/** Java and the shell script must find the same in a home. */
@ParameterizedClass(name = "by the shell: {0}")
@ValueSource(booleans = {false, true})
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
class EvidenceReadersTest {
  private static final long OWN_PID = ProcessHandle.current().pid();

  /** Its records say that it started just now, which this JVM did before. */
  private final HomeFixture written = new HomeFixture(Instant.now().plusSeconds(600), OWN_PID);

  private final boolean byShell;
  private Path folder;

  EvidenceReadersTest(boolean byShell) {
    this.byShell = byShell;
  }

  @BeforeEach
  void createFolder(@TempDir Path root) throws IOException {
    folder = Files.createDirectory(root.resolve("it's $x"));
  }

  @Test
  void readsTheRecordsAndFindsTheirProcess() throws IOException {
    written.recent().writeTo(folder);

    HomeSnapshot snapshot = home().snapshot();

    assertThat(snapshot.records()).isEqualTo(written.records());
    assertThat(snapshot.presence()).isInstanceOf(ProcessPresence.Alive.class);
    assertThat(snapshot.tick()).isEqualTo(HomeSnapshot.Tick.NOT_ASKED);
  }

  @Test
  void aProcessBornAfterTheRecordsIsNotTheirs() throws IOException {
    new HomeFixture(Instant.parse("2020-01-01T00:00:00Z"), OWN_PID).recent().writeTo(folder);

    assertThat(home().snapshot().presence()).isInstanceOf(ProcessPresence.Gone.class);
  }

  @Test
  void asksTheLoopThroughItsSocket() throws IOException {
    written.recent().writeTo(folder);
    var node = UnixDomainSocketAddress.of(folder + "/state/gateway.loop-tick." + OWN_PID + ".sock");
    try (var loop = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(node)) {
      Thread.startVirtualThread(() -> answerOnce(loop));
      assertThat(home().snapshot().tick()).isEqualTo(HomeSnapshot.Tick.ANSWERED);
    }
    assertThat(home().snapshot().tick()).isEqualTo(HomeSnapshot.Tick.SILENT);
  }

  @Test
  void namesAMissingFolderAndARecordThatIsNoFile() throws IOException {
    Files.createDirectories(folder.resolve("state/gateway.heartbeat"));
    assertThat(home().snapshot().records().unreadable().values())
        .containsExactly("state/gateway.heartbeat cannot be read: it is not a file.");

    folder = folder.resolve("elsewhere");
    assertThatIOException()
        .isThrownBy(home()::snapshot)
        .withMessageStartingWith("There is no folder");
  }

  @Test
  void searchesALogAndItsRotationForPlainText() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.write(logs.resolve("gateway.log.1"), List.of("old -e [A.*] 日本", "other"));
    Files.write(logs.resolve("gateway.log"), List.of("-e [ab]", "new -E [a.*]"));
    Files.write(logs.resolve("agent.log"), IntStream.range(0, 600).mapToObj(i -> "" + i).toList());

    assertThat(home().tail("gateway", "-e [a.*]"))
        .containsExactly("old -e [A.*] 日本", "new -E [a.*]");
    assertThat(home().tail("agent", "")).hasSize(500).endsWith("599");
    assertThat(home().tail("errors", "")).isEmpty();
    assertThatIOException().isThrownBy(() -> home().tail("../config", ""));
  }

  @Test
  void aMachineWithoutProcIsAskedThroughPs() throws IOException {
    var here = new LocalHost(System.getenv());
    assumeTrue(byShell && here.program("ps").isPresent());
    Host mac =
        new Host() {
          @Override
          public CommandResult run(List<String> argv, byte[] script, Duration timeout)
              throws IOException {
            String withoutProc = new String(script, UTF_8).replace("/proc/", "/no-proc/");
            return here.run(argv, withoutProc.getBytes(UTF_8), timeout);
          }

          @Override
          public ProcessBuilder command(List<String> argv) {
            return here.command(argv);
          }

          @Override
          public Route loopback(int port) {
            return here.loopback(port);
          }
        };
    var home = new ShellEvidenceReader(new GatewayHome(mac, folder.toString()));

    written.recent().writeTo(folder);
    assertThat(home.snapshot().presence()).isInstanceOf(ProcessPresence.Alive.class);
    new HomeFixture(Instant.parse("2020-01-01T00:00:00Z"), OWN_PID).recent().writeTo(folder);
    assertThat(home.snapshot().presence()).isInstanceOf(ProcessPresence.Gone.class);
  }

  private EvidenceReader home() {
    return byShell
        ? new ShellEvidenceReader(
            new GatewayHome(new LocalHost(System.getenv()), folder.toString()))
        : new LocalEvidenceReader(folder, Clock.system());
  }

  private static void answerOnce(ServerSocketChannel loop) {
    try (SocketChannel asker = loop.accept()) {
      asker.write(ByteBuffer.wrap(new byte[] {'1'}));
    } catch (IOException closed) {
      // The test then sees no answer.
    }
  }
}
