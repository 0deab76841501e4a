package wakeline.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.exceptions.DBusException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.desktop.PrivateBus;
import wakeline.desktop.dbus.Bus;
import wakeline.desktop.dbus.LoginManager;
import wakeline.loop.Cancellable;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs D-Bus")
class LogindWakeListenerTest {
  private final AtomicInteger wakes = new AtomicInteger();

  @Test
  void onlyTheEndOfASleepIsAWakeAndCancellingLeavesTheBus(@TempDir Path folder) throws Exception {
    try (var bus = new PrivateBus(folder);
        var logind = connect(bus.address());
        var other = connect(bus.address())) {
      logind.connection().requestBusName(LoginManager.NAME);
      Bus own = connect(bus.address());
      Cancellable listening = LogindWakeListener.listen(own, wakes::incrementAndGet);
      DBusConnection connection = own.connection();
      // Handlers run in order on one thread, so this one follows the listener's.
      var signals = new AtomicInteger();
      connection.addSigHandler(LoginManager.PrepareForSleep.class, _ -> signals.incrementAndGet());

      announce(other, false);
      await().until(() -> signals.get() == 1);
      announce(logind, true);
      announce(logind, false);
      announce(logind, true);
      await().until(() -> signals.get() == 4);
      listening.cancel();

      assertThat(wakes).hasValue(1);
      assertThat(connection.isConnected()).isFalse();
    }
  }

  @Test
  void aMachineWithNoBusReportsNothing(@TempDir Path folder) {
    LogindWakeListener.listen(
            connect("unix:path=" + folder.resolve("none")), wakes::incrementAndGet)
        .cancel();

    assertThat(wakes).hasValue(0);
  }

  private static Bus connect(String address) {
    return Bus.system(Map.of("DBUS_SYSTEM_BUS_ADDRESS", address));
  }

  private static void announce(Bus sender, boolean isStarting) throws DBusException {
    sender
        .connection()
        .sendMessage(new LoginManager.PrepareForSleep("/org/freedesktop/login1", isStarting));
  }
}
