package wakeline.desktop.instance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;

/**
 * Lets a later launch reach the window through a Unix socket. A connection is the whole message, so
 * there is nothing to parse. Only the holder of the {@link SingleInstanceLock} may listen.
 */
final class ActivationSocket {
  private static final String NAME = "window.sock";

  /** A socket's address holds 104 bytes on macOS and 108 elsewhere. */
  private static final int MAX_PATH_BYTES = 100;

  private final Path folder;

  private interface AddressAction {
    void run(UnixDomainSocketAddress address) throws IOException;
  }

  ActivationSocket(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** Asks the window to show itself, and returns whether one is listening. */
  boolean activate() {
    try (var socket = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      // A frozen listener's queue fills up, and a blocking call would then wait for ever.
      socket.configureBlocking(false);
      withAddress(socket::connect);
      return true;
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  /** Does nothing where no socket can be made, as on some network drives or an older Windows. */
  Cancellable listen(Runnable onActivation) {
    try {
      ServerSocketChannel server = bind();
      BlockingExecutor.start("activation", () -> acceptAll(server, onActivation));
      return () -> close(server);
    } catch (IOException | UnsupportedOperationException e) {
      log().warn("A second launch will not find this window: {}", e.toString());
      return Cancellable.NONE;
    }
  }

  private ServerSocketChannel bind() throws IOException {
    // A window that was killed leaves its socket behind.
    Files.deleteIfExists(folder.resolve(NAME));
    var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      withAddress(server::bind);
      return server;
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  private static void acceptAll(ServerSocketChannel server, Runnable onActivation) {
    try {
      while (true) {
        server.accept().close();
        onActivation.run();
      }
    } catch (IOException e) {
      log().debug("Stopped listening for later launches", e);
    }
  }

  private void close(ServerSocketChannel server) {
    try (server) {
      Files.deleteIfExists(folder.resolve(NAME));
    } catch (IOException e) {
      log().debug("Left the window's socket behind", e);
    }
  }

  /** A logger in a field would slow down every launch by loading ahead of JavaFX. */
  private static Logger log() {
    return LoggerFactory.getLogger(ActivationSocket.class);
  }

  /** A folder whose path is too long is reached through a short link that lasts for one call. */
  private void withAddress(AddressAction action) throws IOException {
    Path socket = folder.resolve(NAME);
    if (socket.toString().getBytes(UTF_8).length <= MAX_PATH_BYTES) {
      action.run(UnixDomainSocketAddress.of(socket));
      return;
    }
    Path scratch = Files.createTempDirectory("wl");
    Path link = scratch.resolve("d");
    try {
      action.run(UnixDomainSocketAddress.of(Files.createSymbolicLink(link, folder).resolve(NAME)));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(scratch);
    }
  }
}
