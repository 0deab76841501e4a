package wakeline.desktop;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real {@code dbus-daemon} of a test's own, which starts no services. */
public final class PrivateBus implements AutoCloseable {
  private final Process daemon;
  private final String address;

  public PrivateBus(Path folder) throws IOException {
    assumeTrue(
        Boolean.parseBoolean(System.getenv("CI"))
            || Files.isExecutable(Path.of("/usr/bin/dbus-daemon")),
        "needs dbus");
    Path config =
        Files.writeString(
            folder.resolve("bus.conf"),
            """
            <busconfig>
              <listen>unix:path=%s/bus</listen>
              <policy context="default">
                <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
              </policy>
            </busconfig>
            """
                .formatted(folder));
    daemon =
        new ProcessBuilder("/usr/bin/dbus-daemon", "--config-file=" + config, "--print-address")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    address = daemon.inputReader().readLine();
  }

  public String address() {
    return address;
  }

  @Override
  public void close() {
    daemon.destroyForcibly().onExit().join();
  }
}
