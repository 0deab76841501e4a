package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultRelayTest {
  private static final int TIMEOUT_MILLIS = 30_000;

  private record Ends(Socket client, Socket server) {}

  private final List<Socket> sockets = new ArrayList<>();
  private ServerSocket server;
  private FaultRelay relay;

  @BeforeEach
  void start() throws IOException {
    server = new ServerSocket(0, 0, InetAddress.ofLiteral("127.0.0.1"));
    server.setSoTimeout(TIMEOUT_MILLIS);
    relay = FaultRelay.start(target());
  }

  @AfterEach
  void stop() throws IOException {
    relay.close();
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void passesOnBytesAndCloses() throws IOException {
    Ends ends = connect();
    assertPasses(ends.client, ends.server);
    ends.client.shutdownOutput();
    assertThat(ends.server.getInputStream().read()).isEqualTo(-1);
    assertPasses(ends.server, ends.client);
    assertThat(relay.acceptedConnections()).isEqualTo(1);
    assertThat(relay.openConnections()).isZero();
  }

  @Test
  void aCutHidesBytesAndTheCloseUntilReleasedWhileNewConnectionsWork() throws IOException {
    Ends old = connect();
    relay.cut();
    write(old.client, "late");
    assertThat(relay.openConnections()).isEqualTo(1);
    old.client.close();
    await().until(() -> relay.openConnections() == 0);

    Ends fresh = connect();
    assertPasses(fresh.client, fresh.server);
    assertSilent(old.server);

    relay.release();
    assertThat(old.server.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("late");
  }

  @Test
  void aOneWayCutLeavesTheOtherWayWorking() throws IOException {
    Ends deaf = connect();
    relay.cutToClient();
    write(deaf.server, "lost");
    assertPasses(deaf.client, deaf.server);
    assertSilent(deaf.client);

    Ends mute = connect();
    relay.cutToServer();
    write(mute.client, "lost");
    assertPasses(mute.server, mute.client);
    assertSilent(mute.server);
  }

  @Test
  void connectionsMadeOfflineStayDeadAfterwards() throws IOException {
    relay.offline(true);
    Socket stranded = dial();
    write(stranded, "stranded");
    relay.offline(false);

    Ends fresh = connect();
    assertPasses(fresh.client, fresh.server);
    assertSilent(stranded);
    assertThat(relay.acceptedConnections()).isEqualTo(2);
  }

  @Test
  void losesTheReplyToTheFirstLargeRequest() throws IOException {
    Ends ends = connect();
    var cut = relay.cutAfterRequest(10);
    assertPasses(ends.client, ends.server);
    assertPasses(ends.server, ends.client);
    assertThat(cut).isNotDone();

    write(ends.client, "0123456789");
    assertThat(ends.server.getInputStream().readNBytes(10)).hasSize(10);
    write(ends.server, "reply");
    assertSilent(ends.client);
    await().until(cut::isDone);
  }

  @Test
  void refusesOnlyNewConnections() throws IOException {
    Ends old = connect();
    relay.refuse(true);
    assertThatThrownBy(this::dial).isInstanceOf(ConnectException.class);
    assertPasses(old.client, old.server);

    relay.refuse(false);
    Ends fresh = connect();
    assertPasses(fresh.client, fresh.server);
  }

  @Test
  void resetsBothEnds() throws IOException {
    Ends ends = connect();
    relay.reset();
    assertReset(ends.client);
    assertReset(ends.server);
  }

  @Test
  void passesOnAResetAndARefusal() throws IOException {
    Ends ends = connect();
    ends.client.setSoLinger(true, 0);
    ends.client.close();
    assertReset(ends.server);

    try (var nobody = new ReservedPort(server.getInetAddress());
        var toNobody = FaultRelay.start(nobody.url())) {
      assertThatThrownBy(() -> dial(toNobody).getInputStream().read())
          .isInstanceOf(SocketException.class);
    }
  }

  @Test
  void latencyChargesTheHandshakeAndEachDirection() throws IOException {
    relay.latency(Duration.ofMillis(100), Duration.ZERO);
    long start = System.nanoTime();
    Socket client = dial();
    write(client, "?");
    Socket accepted = track(server.accept());
    assertThat(accepted.getInputStream().read()).isEqualTo('?');
    assertPasses(accepted, client);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @Test
  void jitterKeepsTheOrderOfMoreBytesThanItsBuffersHold() throws Exception {
    relay.latency(Duration.ofMillis(10), Duration.ofMillis(10));
    Ends ends = connect();
    byte[] sent = new byte[8 << 20];
    new Random(7).nextBytes(sent);
    var received = new FutureTask<>(() -> ends.server.getInputStream().readAllBytes());
    new Thread(received).start();
    ends.client.getOutputStream().write(sent);
    ends.client.shutdownOutput();
    assertThat(received.get()).isEqualTo(sent);
  }

  @Test
  void countsTheBytesThatCrossInEachDirection() throws IOException {
    Ends ends = connect();
    assertPasses(ends.client, ends.server);
    Traffic first = relay.traffic();
    assertPasses(ends.server, ends.client);
    assertPasses(ends.server, ends.client);
    relay.cut();
    write(ends.client, "held back");
    assertSilent(ends.server);
    assertThat(first).isEqualTo(new Traffic(5, 0, 1));
    assertThat(relay.traffic().since(first)).isEqualTo(new Traffic(0, 10, 0));
  }

  @Test
  void aSmallReplyWaitsBehindTheSharedBufferButNotBehindAWholeTransfer() throws IOException {
    Ends large = connect();
    Ends small = connect();
    relay.shape(LinkShape.LOOPBACK.withRate(80_000).withBuffer(3_000));
    long start = System.nanoTime();
    large.server.getOutputStream().write(new byte[500_000]);
    assertThat(large.client.getInputStream().read()).isZero();
    assertPasses(small.server, small.client);
    assertThat(relay.traffic().toClient()).isBetween(3_000L, 499_999L);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(300));
  }

  @Test
  void closingEndsItsThreadAndItsCutConnections() throws IOException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    var second = FaultRelay.start(target(), InetAddress.getLoopbackAddress());
    Socket client = dial(second);
    second.cut();
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && thread.getName().contains("relay"))
            .toList();

    second.close();
    assertThat(started).isNotEmpty().noneMatch(Thread::isAlive);
    assertReset(client);
    assertThatThrownBy(second::cut).hasMessageContaining("closed");
  }

  private URI target() {
    return URI.create("http://127.0.0.1:" + server.getLocalPort());
  }

  private Ends connect() throws IOException {
    return new Ends(dial(), track(server.accept()));
  }

  private Socket dial() throws IOException {
    return dial(relay);
  }

  private Socket dial(FaultRelay through) throws IOException {
    return track(new Socket(through.url().getHost(), through.url().getPort()));
  }

  private Socket track(Socket socket) throws IOException {
    sockets.add(socket);
    socket.setSoTimeout(TIMEOUT_MILLIS);
    return socket;
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static void assertPasses(Socket from, Socket to) throws IOException {
    write(from, "hello");
    assertThat(to.getInputStream().readNBytes(5)).asString(UTF_8).isEqualTo("hello");
  }

  private static void assertSilent(Socket socket) throws IOException {
    socket.setSoTimeout(50);
    assertThatThrownBy(() -> socket.getInputStream().read())
        .isInstanceOf(SocketTimeoutException.class);
    socket.setSoTimeout(TIMEOUT_MILLIS);
  }

  private static void assertReset(Socket socket) {
    assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(SocketException.class);
  }
}
