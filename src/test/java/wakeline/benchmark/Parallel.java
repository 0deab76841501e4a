package wakeline.benchmark;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs blocking tasks side by side. */
public final class Parallel {
  public interface Task {
    void run() throws Exception;
  }

  private Parallel() {}

  /** Waits for them all, and then throws if any did. */
  public static void run(List<Task> tasks) {
    List<Future<Void>> futures;
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      futures =
          tasks.stream()
              .map(
                  task ->
                      threads.<Void>submit(
                          () -> {
                            task.run();
                            return null;
                          }))
              .toList();
    }
    for (Future<Void> future : futures) {
      if (future.state() == Future.State.FAILED) {
        throw new IllegalStateException(future.exceptionNow());
      }
    }
  }
}
