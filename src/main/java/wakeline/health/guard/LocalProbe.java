package wakeline.health.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Optional;
import wakeline.io.UserFacingException;
import wakeline.loop.Clock;

record LocalProbe(Clock clock) implements HostProbe {

  @Override
  public boolean accepts(String host, int port, Duration within) throws IOException {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(host, port), (int) within.toMillis());
      return true;
    } catch (UnknownHostException e) {
      throw new UserFacingException("The name " + host + " cannot be looked up.", e);
    } catch (IOException closed) {
      return false;
    }
  }

  @Override
  public Optional<Lease> lease(String file) throws IOException {
    Path path = Path.of(file);
    try {
      // Opening a named pipe would wait for ever.
      if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
        throw new UserFacingException(file + " is not a file.");
      }
      try (InputStream in = Files.newInputStream(path)) {
        Duration age = Duration.between(Files.getLastModifiedTime(path).toInstant(), clock.wall());
        return Optional.of(new Lease(age, new String(in.readNBytes(Lease.HEAD_BYTES), UTF_8)));
      }
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    } catch (AccessDeniedException e) {
      throw new UserFacingException(file + " cannot be read: permission was denied.", e);
    }
  }

  @Override
  public boolean isAlive(long pid) {
    return ProcessHandle.of(pid).isPresent();
  }
}
