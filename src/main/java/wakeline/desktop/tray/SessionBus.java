package wakeline.desktop.tray;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.connections.impl.DBusConnectionBuilder;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.messages.MethodCall;
import org.jspecify.annotations.Nullable;

/** The connection to a Linux session's bus. Its library is loaded at the first use, not before. */
final class SessionBus implements AutoCloseable {
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);

  private final String address;
  private @Nullable DBusConnection connection;

  private SessionBus(String address) {
    this.address = address;
  }

  static Optional<SessionBus> of(Map<String, String> environment) {
    return Optional.ofNullable(environment.get("DBUS_SESSION_BUS_ADDRESS"))
        .filter(address -> !address.isBlank())
        .map(SessionBus::new);
  }

  DBusConnection connection() throws DBusException {
    if (connection == null || !connection.isConnected()) {
      MethodCall.setDefaultTimeout(CALL_TIMEOUT.toMillis());
      DBusConnectionBuilder builder = DBusConnectionBuilder.forAddress(address).withShared(false);
      builder.receivingThreadConfig().withMethodCallThreadCount(1);
      // It would try a dead address for ten seconds.
      builder.transportConfig().withTimeout(1);
      connection = builder.build();
    }
    return connection;
  }

  /** Asks through GLib's {@code gdbus}, which spares loading the library to hear a no. */
  boolean mayHave(String name) {
    try {
      Process probe =
          new ProcessBuilder("gdbus", "wait", "--address", address, "--timeout", "1", name)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        return probe.waitFor(CALL_TIMEOUT) && probe.exitValue() == 0;
      } finally {
        probe.destroyForcibly();
      }
    } catch (IOException noSuchProgram) {
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** For the places where a desktop reads text as markup. */
  static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.disconnect();
    }
  }
}
