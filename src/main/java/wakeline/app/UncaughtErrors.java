package wakeline.app;

import java.io.PrintWriter;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Handles what no thread has caught. Work that a thread dropped halfway never reports back, so
 * without this a command would wait for ever and the window would show stale state in silence.
 */
final class UncaughtErrors {
  private UncaughtErrors() {}

  /** Makes an {@link Error} on any thread end a command's process with exit code 1. */
  static void exitOnError(PrintWriter err) {
    onError(
        cause -> {
          try {
            err.println(cause);
          } finally {
            // The shutdown hooks would wait for the failed thread, and the guard's would exit 0.
            // Everything on disk is written so that it survives a sudden end.
            Runtime.getRuntime().halt(1);
          }
        });
  }

  /** Reports an {@link Error} in the window, which stays open so that the user can copy a draft. */
  static void warnOnError(Consumer<String> warn) {
    onError(
        cause ->
            warn.accept(cause + " What it shows may be out of date. Quit and start it again."));
  }

  static void log(Thread thread, Throwable failure) {
    LoggerFactory.getLogger(UncaughtErrors.class).error("{} failed", thread.getName(), failure);
  }

  private static void onError(Consumer<String> report) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          try {
            log(thread, failure);
          } finally {
            if (failure instanceof OutOfMemoryError) {
              report.accept("Wakeline ran out of memory.");
            } else if (failure instanceof Error) {
              report.accept("Wakeline failed with " + failure.getClass().getName() + ".");
            }
          }
        });
  }
}
