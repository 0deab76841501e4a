package wakeline.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import org.junit.jupiter.api.condition.OS;

/**
 * A port that refuses connections and is not handed to anyone else while its listener is away. Only
 * Linux lets a listener share a port with such a placeholder; elsewhere the port is merely free.
 */
final class ReservedPort implements AutoCloseable {
  private final Socket placeholder = new Socket();
  private final InetSocketAddress address;

  ReservedPort(InetAddress host) throws IOException {
    this(host, 0);
  }

  ReservedPort(InetAddress host, int port) throws IOException {
    placeholder.setReuseAddress(true);
    placeholder.bind(new InetSocketAddress(host, port));
    address = new InetSocketAddress(host, placeholder.getLocalPort());
    if (!OS.LINUX.isCurrentOs()) {
      placeholder.close();
    }
  }

  InetSocketAddress address() {
    return address;
  }

  URI url() {
    try {
      return new URI(
          "http", null, address.getAddress().getHostAddress(), address.getPort(), null, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws IOException {
    placeholder.close();
  }
}
