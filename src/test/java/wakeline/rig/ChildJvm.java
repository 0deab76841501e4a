package wakeline.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own, which looks names up only in a file. */
public final class ChildJvm {
  private ChildJvm() {}

  /**
   * Fails with all that the class printed unless it exits 0. Its argument is the folder, which
   * holds {@code hosts}.
   */
  public static void run(Path folder, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    launch(List.of(), folder, main, arguments);
  }

  /**
   * The same in a new network namespace, whose only interface is loopback, with these further
   * addresses.
   */
  public static void runInNamespace(
      List<String> addresses, Path folder, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    String ip = SystemPrograms.find("ip");
    String unshare = SystemPrograms.find("unshare");
    assumeTrue(
        new ProcessBuilder(unshare, "-rn", "true").start().waitFor() == 0,
        "network namespaces are denied here");
    var script = new StringBuilder("set -e; " + ip + " link set lo up; ");
    addresses.forEach(it -> script.append(ip + " address add " + it + " dev lo; "));
    launch(
        List.of(unshare, "-rn", "sh", "-c", script + "exec \"$@\"", "sh"), folder, main, arguments);
  }

  private static void launch(List<String> prefix, Path folder, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    var argv = new ArrayList<>(prefix);
    argv.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    argv.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
    argv.addAll(
        List.of(
            "-Djava.awt.headless=true",
            "-Dglass.platform=Headless",
            "-Dprism.order=sw",
            "-Dtestfx.robot=glass",
            "-Djavafx.cachedir=" + folder.resolve("javafx")));
    argv.add("-Djdk.net.hosts.file=" + Files.writeString(folder.resolve("hosts"), ""));
    argv.addAll(
        List.of("-cp", System.getProperty("java.class.path"), main.getName(), folder.toString()));
    argv.addAll(List.of(arguments));
    Path output = folder.resolve("output.txt");
    var command =
        new ProcessBuilder(argv).redirectErrorStream(true).redirectOutput(output.toFile());
    command.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy"));
    Process jvm = command.start();
    try {
      if (!jvm.waitFor(3, TimeUnit.MINUTES) || jvm.exitValue() != 0) {
        throw new AssertionError(main.getSimpleName() + " failed:\n" + Files.readString(output));
      }
    } finally {
      jvm.destroyForcibly();
    }
  }
}
