package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import wakeline.io.UserFacingException;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Durations;

/** Holds the exit status and the output of a command that has ended. */
public final class CommandResult {
  private static final int MAX_BYTES = 16 << 20;

  private final int status;
  private final byte[] output;
  private final String errors;

  CommandResult(int status, byte[] output, String errors) {
    this.status = status;
    this.output = output.clone();
    this.errors = errors;
  }

  static CommandResult run(ProcessBuilder command, byte[] input, Duration timeout)
      throws IOException {
    String program = command.command().getFirst();
    long deadline = System.nanoTime() + timeout.toNanos();
    Process process = command.start();
    try {
      BlockingExecutor.start("process", () -> feed(process, input));
      Future<byte[]> output =
          BlockingExecutor.submit("process", () -> read(process.getInputStream(), process));
      Future<byte[]> errors =
          BlockingExecutor.submit("process", () -> read(process.getErrorStream(), process));
      if (!process.waitFor(timeout)) {
        throw new TimeoutException();
      }
      return new CommandResult(
          process.exitValue(),
          output.get(deadline - System.nanoTime(), NANOSECONDS),
          new String(errors.get(deadline - System.nanoTime(), NANOSECONDS), UTF_8));
    } catch (TimeoutException e) {
      throw new UserFacingException(
          "%s did not finish within %s.".formatted(program, Durations.format(timeout)), e);
    } catch (ExecutionException e) {
      throw new UserFacingException(
          program + " printed over 16 MiB, or its output was cut off.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(program + " was interrupted.");
    } finally {
      process.destroyForcibly();
    }
  }

  public int status() {
    return status;
  }

  public byte[] output() {
    return output.clone();
  }

  /** Returns the output as UTF-8. */
  public String text() {
    return new String(output, UTF_8);
  }

  public String errors() {
    return errors;
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream pipe = process.getOutputStream()) {
      pipe.write(input);
    } catch (IOException unread) {
      // A command may end without reading its input; its status says whether that matters.
    }
  }

  private static byte[] read(InputStream pipe, Process process) throws IOException {
    // On Windows the pipe is a bare FileInputStream, whose readNBytes tries to seek.
    byte[] bytes = new BufferedInputStream(pipe).readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      process.destroyForcibly();
      throw new IOException("too much output");
    }
    return bytes;
  }
}
