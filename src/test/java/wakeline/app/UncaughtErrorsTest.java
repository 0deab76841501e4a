package wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UncaughtErrorsTest {
  @Test
  void theWindowIsWarnedOfEachErrorAndOfNoException() throws InterruptedException {
    List<String> warnings = new ArrayList<>();
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    try {
      UncaughtErrors.warnOnError(warnings::add);
      failOnAnotherThread(new OutOfMemoryError());
      failOnAnotherThread(new StackOverflowError());
      Thread.ofPlatform().start(() -> Integer.parseInt("no number")).join();
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(before);
    }

    assertThat(warnings).hasSize(2).allMatch(it -> it.endsWith("Quit and start it again."));
    assertThat(warnings.getFirst()).startsWith("Wakeline ran out of memory.");
    assertThat(warnings.getLast()).contains("StackOverflowError");
  }

  @Test
  void aCommandEndsWithTheCauseAndExitCodeOne(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path errors = folder.resolve("errors.txt");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StuckCommand.class.getName())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile())
            .start();
    try {
      assertThat(jvm.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(jvm.exitValue()).isOne();
      assertThat(Files.readString(errors)).contains("Wakeline ran out of memory.");
    } finally {
      jvm.destroyForcibly();
    }
  }

  private static void failOnAnotherThread(Error error) throws InterruptedException {
    Thread.ofPlatform()
        .start(
            () -> {
              throw error;
            })
        .join();
  }

  /** Waits for a thread that dies, and has a shutdown hook that exits 0, as the guard does. */
  static final class StuckCommand {
    private StuckCommand() {}

    public static void main(String[] args) throws InterruptedException {
      UncaughtErrors.exitOnError(new PrintWriter(System.err, true, UTF_8));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0)));
      failOnAnotherThread(new OutOfMemoryError());
      new CountDownLatch(1).await();
    }
  }
}
