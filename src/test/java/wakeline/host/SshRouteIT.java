package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.rig.Sshd;

/**
 * The system's ssh against a real sshd, with a server behind it that echoes each request's body.
 */
class SshRouteIT {
  private Sshd sshd;
  private HttpServer echo;

  @BeforeEach
  void start() throws IOException {
    sshd = Sshd.start();
    echo = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    echo.createContext(
        "/",
        exchange -> {
          byte[] body = exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    echo.start();
  }

  @AfterEach
  void noSshIsLeft() throws IOException {
    if (sshd != null) {
      try (Sshd closing = sshd) {
        await(() -> closing.clients().isEmpty());
      } finally {
        echo.stop(0);
      }
    }
  }

  @Test
  void oneOpenRouteCarriesSeveralRequestsAndALargeBody() throws ConnectFailureException {
    try (OpenRoute openRoute = route().open()) {
      assertEchoes(openRoute, "first");
      assertEchoes(openRoute, "0123456789".repeat(500_000));
      assertThat(openRoute.name()).isEqualTo("box:%d (over SSH)", port());
    }
  }

  @Test
  void theUsersOwnForwardingsAndSharingAreLeftOut() throws IOException {
    Path master = sshd.clientConfig().resolveSibling("master");
    configure(
        "ControlMaster auto",
        "ControlPath \"" + master + "\"",
        "ExitOnForwardFailure yes",
        "LocalForward 127.0.0.1:" + port() + " 127.0.0.1:" + port(),
        "RequestTTY force",
        "RemoteCommand false",
        "LogLevel QUIET");

    try (OpenRoute first = route().open();
        OpenRoute second = route().open()) {
      assertThat(sshd.clients()).hasSize(2);
      assertThat(master).doesNotExist();
      assertEchoes(first, "one");
      assertEchoes(second, "two");
    }
  }

  @Test
  void aJumpHostWorksAndEndsWithTheTunnel() throws IOException {
    configure("Host box", "ProxyJump jump");
    List<ProcessHandle> tunnel;

    try (OpenRoute openRoute = route().open()) {
      tunnel = sshd.clients();
      assertThat(openRoute.name()).startsWith("box:");
      sshd.relay().cut();
    }

    awaitEnded(tunnel);
  }

  @Test
  void anUnknownHostKeyIsNeverAccepted() throws IOException {
    Files.writeString(sshd.knownHosts(), "");

    assertFails("The SSH host key of box is not known yet. Run `ssh box` once");
    assertThat(sshd.knownHosts()).isEmptyFile();
  }

  @Test
  void aChangedHostKeyIsToldApart() throws IOException {
    Files.writeString(sshd.knownHosts(), "box " + Files.readString(sshd.authorizedKeys()));

    assertFails("The SSH host key of box has changed.");
  }

  @Test
  void aRefusedKeySaysWhatToRun() throws IOException {
    Files.writeString(sshd.authorizedKeys(), "");

    assertFails("box refused your SSH key. Run `ssh-add`");
  }

  @Test
  void aHostWithNoSshServerIsNamed() {
    sshd.relay().refuse(true);

    assertFails("No SSH server is listening on box.");
  }

  @Test
  void aStoppedGatewayIsNotBlamedOnSsh() {
    echo.stop(0);

    assertFails("SSH reaches box, but nothing is listening on its port " + port());
  }

  @Test
  void aServerThatForbidsForwardingSaysSo() throws IOException {
    sshd.close();
    sshd = Sshd.start("AllowTcpForwarding no");

    assertFails("The SSH server on box does not allow forwarding");
  }

  @Test
  void aBrokenConfigIsQuoted() throws IOException {
    configure("NoSuchOption yes");

    assertThatThrownBy(route()::open).hasMessageContainingAll("SSH to box failed", "bad config");
  }

  @Test
  void anInterruptEndsAnSshThatHangs() {
    sshd.relay().offline(true);
    var opening = new FutureTask<>(route()::open);
    Thread dial = Thread.ofPlatform().start(opening);
    await(() -> !sshd.clients().isEmpty());

    dial.interrupt();

    assertThatThrownBy(opening::get).hasRootCauseMessage("The SSH connection was abandoned.");
  }

  @Test
  void aKilledJvmLeavesNoSshEvenOnADeadLink() throws IOException {
    Process app =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Holder.class.getName(),
                sshd.clientConfig().toString(),
                String.valueOf(port()))
            .start();
    List<ProcessHandle> left;
    try {
      assertThat(app.inputReader().readLine()).isEqualTo("open");
      left = app.descendants().toList();
      sshd.relay().cut();
    } finally {
      app.destroyForcibly();
    }

    awaitEnded(left);
  }

  @Test
  void aRemoteCommandGetsEachWordAsItIs() throws IOException {
    List<String> words = List.of("a b", "", "it's", "\"$HOME\"", "`id`;*", "back\\", "two\nlines");
    List<String> argv = new ArrayList<>(List.of("printf", "%s|"));
    argv.addAll(words);

    Process ssh = new ProcessBuilder(sshd.target().command(argv)).start();

    assertThat(new String(ssh.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(String.join("|", words) + "|");
  }

  /** Opens a tunnel and waits to be killed. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] args) throws IOException {
      SshTarget target = SshTarget.parse("box").withConfig(Path.of(args[0]));
      try (var _ = new SshRoute(target, Integer.parseInt(args[1])).open()) {
        IO.println("open");
        IO.readln();
      }
    }
  }

  private void assertFails(String start) {
    assertThatThrownBy(route()::open).hasMessageStartingWith(start);
  }

  private static void assertEchoes(OpenRoute openRoute, String body)
      throws ConnectFailureException {
    var http = new GatewayHttp(openRoute, Duration.ofMinutes(1));
    assertThat(http.send("POST", "/", Map.of(), body).body()).isEqualTo(body);
  }

  /** A container's first process may never reap an orphan, which then has no command. */
  private static void awaitEnded(List<ProcessHandle> processes) {
    assertThat(processes).hasSize(2);
    await(() -> processes.stream().allMatch(process -> process.info().command().isEmpty()));
  }

  private void configure(String... lines) throws IOException {
    Files.write(sshd.clientConfig(), List.of(lines), APPEND);
  }

  private SshRoute route() {
    return new SshRoute(sshd.target(), port());
  }

  private int port() {
    return echo.getAddress().getPort();
  }

  /** Shorter than ssh's own keepalives, which would end it on a dead link in any case. */
  private static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(40))
        .until(condition);
  }
}
