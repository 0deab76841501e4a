package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.loop.BlockingExecutor;

/**
 * Exchanges lines with a running command. Its output is always drained, so it never stalls on a
 * full pipe, and only the newest lines are kept. One thread at a time may read from it.
 */
public final class HostProcess implements AutoCloseable {
  private static final int MAX_LINE_CHARS = 64 << 10;
  private static final int MAX_LINES = 200;

  /** A child that outlives the process can hold its pipes open, so the wait for them is limited. */
  private static final Duration PIPE_TIMEOUT = Duration.ofSeconds(2);

  private final Process process;
  private final CountDownLatch openPipes = new CountDownLatch(2);

  /** This holds lines of stdout, and then one empty value that marks the end. */
  private final BlockingQueue<Optional<String>> unread = new LinkedBlockingQueue<>(MAX_LINES);

  private final Deque<String> errors = new ArrayDeque<>();

  private HostProcess(Process process) {
    this.process = process;
    BlockingExecutor.start("process", () -> drain(process.getErrorStream(), this::onErrorLine));
    BlockingExecutor.start("process", () -> drain(process.getInputStream(), this::onOutputLine));
    BlockingExecutor.start("process", this::markEnd);
  }

  public static HostProcess start(ProcessBuilder command) throws IOException {
    return new HostProcess(command.start());
  }

  public void writeLine(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /**
   * Reads stdout up to the first line that the parser accepts, which skips banners and warnings. It
   * returns nothing if the process ends first.
   */
  public <T> Optional<T> await(Function<String, Optional<T>> parser, Duration timeout)
      throws InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (true) {
      long left = timeout.toNanos() - (System.nanoTime() - start);
      Optional<String> line = left > 0 ? unread.poll(left, NANOSECONDS) : null;
      if (line == null) {
        throw new TimeoutException();
      }
      if (line.isEmpty()) {
        unread.add(line);
        return Optional.empty();
      }
      Optional<T> parsed = parser.apply(line.get());
      if (parsed.isPresent()) {
        return parsed;
      }
    }
  }

  public int exitStatus() {
    return process.exitValue();
  }

  /** Returns the newest lines of stderr. */
  public List<String> errors() {
    synchronized (errors) {
      return List.copyOf(errors);
    }
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Asks the process to end and closes its input, without waiting. */
  @Override
  public void close() {
    process.destroy();
  }

  private void onOutputLine(String line) {
    // One place stays free for the end marker.
    if (unread.remainingCapacity() <= 1) {
      unread.poll();
    }
    unread.offer(Optional.of(line));
  }

  private void onErrorLine(String line) {
    synchronized (errors) {
      if (errors.size() == MAX_LINES) {
        errors.removeFirst();
      }
      errors.addLast(line);
    }
  }

  private void markEnd() {
    try {
      process.waitFor();
      var _ = openPipes.await(PIPE_TIMEOUT.toNanos(), NANOSECONDS);
      unread.put(Optional.empty());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void drain(InputStream pipe, Consumer<String> lines) {
    var line = new StringBuilder();
    try (var text = new InputStreamReader(pipe, UTF_8)) {
      for (int c = text.read(); c >= 0; c = text.read()) {
        if (c == '\n') {
          lines.accept(line.toString().stripTrailing());
          line.setLength(0);
        } else if (line.length() < MAX_LINE_CHARS) {
          line.append((char) c);
        }
      }
    } catch (IOException closed) {
      // Closing the process closes its pipes, which counts as the end of the output.
    }
    if (!line.isEmpty()) {
      lines.accept(line.toString());
    }
    openPipes.countDown();
  }
}
