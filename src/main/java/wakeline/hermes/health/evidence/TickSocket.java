package wakeline.hermes.health.evidence;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;

/** Asks the loop of a gateway on this computer, which answers any connection with a "1". */
final class TickSocket {
  private static final int TRIES = 3;
  private static final int TIMEOUT_MILLIS = 1000;
  private static final int MAX_PATH_CHARS = 103;
  private static final int MAX_PORT = 65_535;

  private TickSocket() {}

  static Tick ask(Path home, Heartbeat heartbeat) {
    Path node = home.resolve("state/gateway.loop-tick." + heartbeat.pid() + ".sock");
    int port = heartbeat.tickPort().orElse(0);
    if (port > 0 && port <= MAX_PORT) {
      return ask(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
    }
    return Files.isWritable(node) && node.toString().length() <= MAX_PATH_CHARS
        ? ask(UnixDomainSocketAddress.of(node))
        : Tick.NOT_ASKED;
  }

  private static Tick ask(SocketAddress address) {
    for (int i = 0; i < TRIES; i++) {
      if (answers(address)) {
        return Tick.ANSWERED;
      }
    }
    return Tick.SILENT;
  }

  /** This must not block, because a frozen loop's backlog fills and a connect would then hang. */
  private static boolean answers(SocketAddress address) {
    try (SocketChannel channel =
            address instanceof UnixDomainSocketAddress
                ? SocketChannel.open(StandardProtocolFamily.UNIX)
                : SocketChannel.open();
        Selector selector = Selector.open()) {
      SelectionKey key =
          channel.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
      if (!channel.connect(address)) {
        selector.select(_ -> {}, TIMEOUT_MILLIS);
        if (!channel.finishConnect()) {
          return false;
        }
      }
      key.interestOps(SelectionKey.OP_READ);
      selector.select(_ -> {}, TIMEOUT_MILLIS);
      ByteBuffer answer = ByteBuffer.allocate(1);
      return channel.read(answer) == 1 && answer.get(0) == '1';
    } catch (IOException refused) {
      return false;
    }
  }
}
