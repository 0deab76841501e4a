package wakeline.rig;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A user who has installed the real Hermes and started nothing. Code that runs Hermes by itself
 * runs as this user, in a JVM of its own that shares Hermes's network and PID namespaces.
 */
public final class HermesUser {
  private static final List<String> UNSHARE =
      List.of("unshare", "-r", "--net", "--pid", "--fork", "--kill-child", "--mount-proc");
  private static final String RAISE_LOOPBACK_AND_RUN =
      """
      import fcntl, os, socket, struct, sys
      with socket.socket() as any_socket:
          fcntl.ioctl(any_socket, 0x8914, struct.pack("16sH22x", b"lo", 1))
      os.execv(sys.argv[1], sys.argv[1:])
      """;

  private final HermesInstall install = HermesInstall.find();
  private final Path home;

  /** Puts the program where Hermes's installer does, which is not on this user's PATH. */
  public HermesUser(Path home) throws IOException, InterruptedException {
    this.home = home;
    Path programs = Files.createDirectories(home.resolve(".local/bin"));
    Files.createSymbolicLink(programs.resolve("hermes"), install.executable());
  }

  /** Runs a main class, and fails with all that it printed unless it exits 0. */
  public void run(Class<?> main, String... arguments) throws IOException, InterruptedException {
    var argv = new ArrayList<String>();
    if (hasNamespaces()) {
      argv.addAll(UNSHARE);
      argv.addAll(List.of(install.python(), "-I", "-c", RAISE_LOOPBACK_AND_RUN));
    }
    argv.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    argv.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    argv.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    argv.addAll(List.of(arguments));
    Path output = home.resolve("output.txt");
    var command =
        new ProcessBuilder(argv).redirectErrorStream(true).redirectOutput(output.toFile());
    try (var closed = new ReservedPort(InetAddress.ofLiteral("127.0.0.1"))) {
      command.environment().clear();
      command.environment().putAll(environment(closed));
      Process jvm = command.start();
      try {
        if (!jvm.waitFor(3, TimeUnit.MINUTES) || jvm.exitValue() != 0) {
          throw new AssertionError(main.getSimpleName() + " failed:\n" + Files.readString(output));
        }
      } finally {
        jvm.descendants().forEach(ProcessHandle::destroyForcibly);
        jvm.destroyForcibly();
      }
    }
  }

  /** Without namespaces, the closed port is all that keeps Hermes in and port 9119 undialled. */
  private Map<String, String> environment(ReservedPort closed) {
    return Map.of(
        "PATH",
        "/usr/bin:/bin",
        "LANG",
        "C.UTF-8",
        "HOME",
        home.toString(),
        "WAKELINE_HERMES_PORT",
        String.valueOf(closed.address().getPort()),
        "AWS_EC2_METADATA_DISABLED",
        "true",
        "HTTP_PROXY",
        closed.url().toString(),
        "HTTPS_PROXY",
        closed.url().toString(),
        "NO_PROXY",
        "127.0.0.1,localhost");
  }

  public static boolean hasNamespaces() throws InterruptedException {
    var probe = new ProcessBuilder(new ArrayList<>(UNSHARE)).redirectError(Redirect.DISCARD);
    probe.command().add("true");
    try {
      return probe.start().waitFor() == 0;
    } catch (IOException noUnshare) {
      return false;
    }
  }
}
