package wakeline.health.guard;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.restart.RestartClaims;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;

/** This machine, asked directly and through its shell, must give the same answers. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
@ParameterizedClass
@ValueSource(booleans = {true, false})
class HostProbeTest {
  private static final HostProbe DIRECT = new LocalProbe(Clock.system());
  private static final Host HOST = new LocalHost(Map.of("PATH", "/usr/bin:/bin"));
  private static final HostProbe SHELL = new ShellProbe(HOST);

  private final HostProbe machine;
  @TempDir private Path root;

  HostProbeTest(boolean direct) {
    machine = direct ? DIRECT : SHELL;
  }

  @Test
  void triesAPort() throws IOException {
    try (var open = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"));
        var closed = new Socket()) {
      closed.bind(new InetSocketAddress(open.getInetAddress(), 0));
      assertThat(machine.accepts("127.0.0.1", open.getLocalPort(), ofSeconds(30))).isTrue();
      assertThat(machine.accepts("127.0.0.1", closed.getLocalPort(), ofSeconds(2))).isFalse();
    }
  }

  @Test
  void readsALease() throws IOException {
    long pid = ProcessHandle.current().pid();
    Path file = Files.writeString(root.resolve("it's $(x)"), "{\r\n \"pid\": " + pid + "\r\n}");
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
    HostProbe.Lease lease = machine.lease(file.toString()).orElseThrow();

    assertThat(lease.age()).isBetween(ofMinutes(59), ofMinutes(70));
    assertThat(lease.pid()).hasValue(pid);
    assertThat(machine.isAlive(pid)).isTrue();
    assertThat(machine.isAlive(9_999_999)).isFalse();
    assertThat(machine.lease(root + "/none/lease")).isEmpty();
    assertThatIOException().isThrownBy(() -> machine.lease(root.toString()));
  }

  @Test
  void ofManyGuardsAtOnceOneTakesTheRestart() throws Exception {
    String folder = root.resolve("a b").toString();
    Callable<Optional<Duration>> take =
        () -> claims(machine, folder).claimUnlessRecent(ofMinutes(30));
    try (var pool = Executors.newFixedThreadPool(6)) {
      assertThat(pool.invokeAll(Collections.nCopies(6, take)))
          .map(Future::resultNow)
          .containsOnlyOnce(Optional.empty());
    }
    assertThat(
            claims(machine.equals(DIRECT) ? SHELL : DIRECT, folder)
                .claimUnlessRecent(ofMinutes(30)))
        .isPresent();
  }

  @Test
  void oldClaimsAreRemoved() throws IOException {
    for (int number = 1; number <= 10; number++) {
      Path claim = Files.createFile(root.resolve("restart-1." + number));
      Files.setLastModifiedTime(claim, FileTime.fromMillis(0));
    }
    RestartClaims claims = claims(machine, root.toString());
    assertThat(claims.claimUnlessRecent(ofMinutes(5))).isEmpty();
    assertThat(claims.ages()).hasSize(10).containsKey("restart-1.11");
  }

  @Test
  void aFolderThatCannotBeMadeIsNotTakenForAnotherGuard() throws IOException {
    Path file = Files.createFile(root.resolve("file"));
    assertThatIOException()
        .isThrownBy(() -> claims(machine, file.toString()).claimUnlessRecent(ofMinutes(5)))
        .withMessageContaining(file.toString());
  }

  @Test
  void aBarePidIsReadHoweverAnEditorSavedItAndATimeIsNoPid() throws IOException {
    Path file = Files.writeString(root.resolve("lease"), "\uFEFF 812\r\n");
    assertThat(machine.lease(file.toString()).orElseThrow().pid()).hasValue(812);
    Files.writeString(file, "1798170000");
    assertThat(machine.lease(file.toString()).orElseThrow().pid()).isEmpty();
  }

  private static RestartClaims claims(HostProbe probe, String folder) {
    return probe.equals(DIRECT)
        ? new RestartClaims.Local(Path.of(folder), Clock.system())
        : new RestartClaims.Shell(HOST, folder);
  }
}
