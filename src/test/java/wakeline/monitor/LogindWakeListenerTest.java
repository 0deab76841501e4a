package wakeline.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.loop.Cancellable;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates logind")
class LogindWakeListenerTest {
  @Test
  void onlyTheEndOfASleepIsAWakeAndCancellingEndsTheChild(@TempDir Path folder) throws IOException {
    Path gdbus = folder.resolve("gdbus");
    Files.writeString(
        gdbus,
        """
        #!/bin/sh
        echo $$ > "$0.pid"
        manager='/org/freedesktop/login1: org.freedesktop.login1.Manager'
        echo "$manager.PrepareForShutdown (false,)"
        echo "$manager.PrepareForSleep (true,)"
        echo "$manager.PrepareForSleep (false,)"
        exec /bin/sleep 600
        """);
    Files.setPosixFilePermissions(gdbus, PosixFilePermissions.fromString("rwx------"));
    var wakes = new AtomicInteger();

    Cancellable listening =
        LogindWakeListener.listen(Map.of("PATH", folder.toString()), wakes::incrementAndGet);
    ProcessHandle child;
    try {
      await().until(() -> wakes.get() > 0);
      child =
          ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("gdbus.pid")).strip()))
              .orElseThrow();
    } finally {
      listening.cancel();
    }

    await().until(() -> !child.isAlive());
    assertThat(wakes).hasValue(1);
  }
}
