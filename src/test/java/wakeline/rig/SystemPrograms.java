package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.condition.OS;
import org.opentest4j.TestAbortedException;

/** Runs the system's programs for the rig. */
final class SystemPrograms {
  private SystemPrograms() {}

  /**
   * Off Linux it aborts the calling test. So does a missing program, which fails it when {@code
   * CI=true}.
   */
  static String find(String name) {
    assumeTrue(OS.LINUX.isCurrentOs(), "The rig runs " + name + " only on Linux");
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)), Stream.of("/usr/sbin"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> missing(name))
        .toAbsolutePath()
        .toString();
  }

  private static RuntimeException missing(String name) {
    String message = "!!! NOT TESTED THROUGH A REAL " + name + ": it is not installed !!!";
    System.err.printf("%n%s%n%n", message);
    return Boolean.parseBoolean(System.getenv("CI"))
        ? new IllegalStateException(message)
        : new TestAbortedException(message);
  }

  static void run(Path folder, String program, String... arguments) throws IOException {
    var command = new ProcessBuilder(find(program)).directory(folder.toFile());
    command.command().addAll(List.of(arguments));
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }

  /** Starts a server that dies with this JVM, and waits until it listens. Closing it ends it. */
  static Server serve(InetSocketAddress address, Path log, String... command) throws IOException {
    String untilInputCloses =
        "exec 3<&0; (read -r line <&3; kill $$) & exec \"$@\" 3<&- </dev/null";
    var shell = new ProcessBuilder("/bin/sh", "-c", untilInputCloses, "sh");
    shell.command().addAll(List.of(command));
    var server =
        new Server(
            shell
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start());
    Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> !server.process().isAlive() || listens(address));
    if (!server.process().isAlive()) {
      throw new IOException(command[0] + " ended. It wrote:\n" + Files.readString(log));
    }
    return server;
  }

  private static boolean listens(InetSocketAddress address) {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(address);
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  record Server(Process process) implements AutoCloseable {
    /** Ends the server and every connection that it holds, as a crash would. */
    @Override
    public void close() {
      List<ProcessHandle> children = process.descendants().toList();
      children.forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }
}
