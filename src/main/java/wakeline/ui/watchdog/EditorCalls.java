package wakeline.ui.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.Errors;

/** Runs the editor's blocking calls in the background. Only the newest call reports its result. */
final class EditorCalls {
  private static final Logger LOG = LoggerFactory.getLogger(EditorCalls.class);

  private final Executor background;
  private final Executor fxThread;
  private long newest;

  EditorCalls(Executor background, Executor fxThread) {
    this.background = background;
    this.fxThread = fxThread;
  }

  <T> void call(Callable<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    long call = ++newest;
    background.execute(
        () -> {
          Runnable result = attempt(work, onResult, onFailure);
          fxThread.execute(
              () -> {
                if (call == newest) {
                  result.run();
                }
              });
        });
  }

  private static <T> Runnable attempt(
      Callable<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    try {
      T result = work.call();
      return () -> onResult.accept(result);
    } catch (IOException e) {
      return () -> onFailure.accept(Errors.message(e));
    } catch (Exception e) {
      // The message is left out because it may quote the config.
      LOG.error(
          "The watchdog editor failed with {} at {}", e.getClass(), List.of(e.getStackTrace()));
      return () -> onFailure.accept("Wakeline met an internal error. Its log has the details.");
    }
  }
}
