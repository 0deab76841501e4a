package wakeline.desktop.dbus;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.connections.impl.DBusConnectionBuilder;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.messages.MethodCall;
import org.jspecify.annotations.Nullable;

/** Holds a connection to one D-Bus, for use by one thread. The library loads at the first use. */
public final class Bus implements AutoCloseable {
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);

  private final String address;
  private @Nullable DBusConnection connection;

  private Bus(String address) {
    this.address = address;
  }

  public static Bus system(Map<String, String> environment) {
    return new Bus(
        environment.getOrDefault(
            "DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/var/run/dbus/system_bus_socket"));
  }

  public static Optional<Bus> session(Map<String, String> environment) {
    return Optional.ofNullable(environment.get("DBUS_SESSION_BUS_ADDRESS"))
        .filter(address -> !address.isBlank())
        .map(Bus::new);
  }

  /** Connects, or connects again after the bus has gone. */
  public DBusConnection connection() throws DBusException {
    if (connection == null || !connection.isConnected()) {
      MethodCall.setDefaultTimeout(CALL_TIMEOUT.toMillis());
      DBusConnectionBuilder builder = DBusConnectionBuilder.forAddress(address).withShared(false);
      builder.receivingThreadConfig().withMethodCallThreadCount(1);
      // By default the library retries a dead address for ten seconds.
      builder.transportConfig().withTimeout(1);
      connection = builder.build();
    }
    return connection;
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.disconnect();
    }
  }
}
