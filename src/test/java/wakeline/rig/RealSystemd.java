package wakeline.rig;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.host.CommandResult;
import wakeline.host.Host;
import wakeline.net.route.Route;

/**
 * A machine of its own with systemd as PID 1, a journal, and root's user manager. It sees this
 * machine's files and can change none but those in its own folder. It needs root on Linux.
 */
public final class RealSystemd implements Host, AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final Path root;
  private final Process keeper;
  private final long init;

  /** Boots, and returns once the user manager answers. */
  public RealSystemd() throws IOException {
    root = Files.createTempDirectory("wakeline-systemd").toRealPath();
    Path script = root.resolve("systemd.sh");
    Path log = root.resolve("boot.log");
    try (InputStream in = RealSystemd.class.getResourceAsStream("systemd.sh")) {
      Files.copy(in, script);
    }
    keeper =
        new ProcessBuilder("sh", script.toString(), root.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      init = await().atMost(TIMEOUT).until(this::findInit, Optional::isPresent).get().pid();
      await().atMost(TIMEOUT).ignoreExceptions().until(() -> sh("systemctl --user show") != null);
    } catch (RuntimeException e) {
      String said = Files.readString(log);
      close();
      throw new IOException("systemd did not boot. It needs root on Linux. " + said, e);
    }
  }

  /** The home folder of its root user. */
  public Path home() {
    return root.resolve("home");
  }

  /** Runs a command line there, and returns what it printed. It must succeed. */
  public String sh(String line) throws IOException {
    CommandResult result =
        run(
            List.of("sh", "-ec", "export XDG_RUNTIME_DIR=/run/user/0; " + line),
            new byte[0],
            TIMEOUT);
    if (result.status() != 0) {
      throw new IOException(line + " failed: " + result.text() + result.errors());
    }
    return result.text().strip();
  }

  /** The program of the Hermes under test, which runs there too. */
  public static Path hermes() throws IOException, InterruptedException {
    return HermesInstall.find().executable();
  }

  /** With the bare environment of an SSH login that has no session. */
  @Override
  public ProcessBuilder command(List<String> argv) {
    var words = new ArrayList<>(List.of("nsenter", "--all", "--target", "" + init));
    words.addAll(argv);
    var command = new ProcessBuilder(words);
    command.environment().clear();
    command.environment().putAll(Map.of("PATH", "/usr/bin:/bin", "HOME", home().toString()));
    return command;
  }

  @Override
  public Route loopback(int port) {
    throw new UnsupportedOperationException("No port leaves this machine");
  }

  @Override
  public void close() throws IOException {
    keeper.getOutputStream().close();
    keeper.onExit().join();
    TestFolders.delete(root);
  }

  /** The child of {@code unshare}, once it has finished shutting itself in. */
  private Optional<ProcessHandle> findInit() {
    if (!keeper.isAlive()) {
      throw new IllegalStateException("Its script has ended");
    }
    return keeper
        .children()
        .flatMap(ProcessHandle::children)
        .filter(it -> it.info().command().orElse("").endsWith("/systemd"))
        .findFirst();
  }
}
