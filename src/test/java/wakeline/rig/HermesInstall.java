package wakeline.rig;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.condition.OS;
import org.opentest4j.TestAbortedException;

/**
 * The Hermes under test, and a Python to run its launcher.
 *
 * @param python the absolute path of an interpreter
 */
record HermesInstall(String python, Path executable) {
  private static final String VERSION = "0.19.0";
  private static final List<String> PYTHONS =
      List.of("python3", "python3.13", "python3.12", "python3.11", "python");
  private static final String SUITABLE =
      "import sys, ensurepip; assert (3, 11) <= sys.version_info < (3, 14); print(sys.executable)";

  /** Installs the pinned release on first use, unless {@code hermes.executable} names another. */
  static HermesInstall find() throws IOException, InterruptedException {
    assumeTrue(OS.LINUX.isCurrentOs(), "Real Hermes is kept off the network by Linux's namespaces");
    String python = findPython();
    String chosen = System.getProperty("hermes.executable", "");
    if (chosen.isEmpty()) {
      return new HermesInstall(python, install(python, cache()));
    }
    if (!Files.isExecutable(Path.of(chosen))) {
      throw new IOException("hermes.executable names " + chosen + ", which is not a program");
    }
    return new HermesInstall(python, Path.of(chosen).toAbsolutePath());
  }

  private static Path cache() {
    String caches =
        Objects.requireNonNullElse(
            System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
    return Path.of(System.getProperty("hermes.cache", caches + "/wakeline-tests")).toAbsolutePath();
  }

  private static String findPython() throws InterruptedException {
    for (String name : PYTHONS) {
      try {
        Process check =
            new ProcessBuilder(name, "-c", SUITABLE)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (var output = check.inputReader()) {
          String path = output.readLine();
          if (check.waitFor() == 0) {
            return path;
          }
        }
      } catch (IOException _) {
        // Not installed under this name; the next may be.
      }
    }
    throw unavailable("no Python 3.11 to 3.13 with venv is on the PATH");
  }

  private static RuntimeException unavailable(String reason) {
    String message = "NOT TESTED AGAINST REAL HERMES: " + reason;
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      return new IllegalStateException(message + ". With CI=true that is a failure.");
    }
    String rule = "!".repeat(message.length());
    System.err.printf("%n%s%n%s%n%s%n%n", rule, message, rule);
    return new TestAbortedException(message);
  }

  /** The file lock keeps other builds out; it is per process, so threads need the monitor. */
  private static synchronized Path install(String python, Path cache)
      throws IOException, InterruptedException {
    Files.createDirectories(cache);
    Path venv = cache.resolve("hermes-" + VERSION);
    Path venvPython = venv.resolve("bin/python");
    Path finished = venv.resolve("install-finished");
    Path log = cache.resolve("install.log");
    try (var lockFile = FileChannel.open(cache.resolve("install.lock"), CREATE, WRITE);
        var _ = lockFile.lock()) {
      if (!Files.exists(finished) || !Files.isExecutable(venvPython)) {
        System.err.println("Installing hermes-agent " + VERSION + " into " + venv);
        run(log, python, "-m", "venv", "--clear", venv.toString());
        run(log, venvPython.toString(), "-m", "pip", "install", "hermes-agent[web]==" + VERSION);
        Files.createFile(finished);
      }
    }
    return venv.resolve("bin/hermes");
  }

  private static void run(Path log, String... command) throws IOException, InterruptedException {
    Process step =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      if (!step.waitFor(10, TimeUnit.MINUTES) || step.exitValue() != 0) {
        throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(log));
      }
    } finally {
      step.destroyForcibly();
    }
  }
}
