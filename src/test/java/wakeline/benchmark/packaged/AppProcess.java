package wakeline.benchmark.packaged;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;

/** One run of a packaged program, as Linux accounts for it. */
final class AppProcess implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(10);

  private final long start = System.nanoTime();
  private final Process process;

  AppProcess(Path launcher, Map<String, String> environment) throws IOException {
    var command = new ProcessBuilder(launcher.toString()).redirectOutput(Redirect.DISCARD);
    command.environment().clear();
    command.environment().putAll(environment);
    process = command.redirectError(Redirect.DISCARD).start();
  }

  Duration untilDrawnOn(VirtualScreen screen) throws InterruptedException {
    return screen.timeToFinalPicture(start);
  }

  double residentMegabytes() throws IOException {
    return megabytes("VmRSS");
  }

  /** The resident memory that no file backs, which the system cannot take back without swap. */
  double anonymousMegabytes() throws IOException {
    return megabytes("RssAnon");
  }

  private double megabytes(String field) throws IOException {
    String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
    return Long.parseLong(status.replaceFirst("(?s).*" + field + ":\\s*(\\d+) kB.*", "$1"))
        / 1024.0;
  }

  /** The CPU time of the process and of the commands that it has run. */
  Duration cpu() throws IOException {
    String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    // utime, stime, cutime and cstime.
    return TICK.multipliedBy(
        IntStream.range(11, 15).mapToLong(i -> Long.parseLong(fields[i])).sum());
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
