package wakeline.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The benchmark's child processes. */
final class ChildProcesses {
  private ChildProcesses() {}

  /** A JVM like this one, started through {@code wrapper}, which must exec it and not fork. */
  static ProcessBuilder java(List<String> wrapper, Class<?> main, String... properties) {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    // In a user namespace the child is root, and would look for Hermes in root's cache.
    command.add("-Duser.home=" + System.getProperty("user.home"));
    for (String property : properties) {
      command.add("-D" + property);
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  /** Runs a short command whose arguments hold no spaces, and throws what it said if it fails. */
  static void run(String command, String input) throws IOException {
    Process process = new ProcessBuilder(command.split(" ", -1)).redirectErrorStream(true).start();
    try (var stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command + ": " + output.strip());
    }
  }
}
