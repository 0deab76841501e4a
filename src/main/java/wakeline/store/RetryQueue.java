package wakeline.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.sqlite.SQLiteErrorCode;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Retries the transactions that nobody waits for until the database takes them. They keep their
 * order, so a retry never undoes a later one. Its state belongs to the database's thread.
 */
final class RetryQueue {
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

  /** Runs one transaction at once. */
  interface Runner {
    <T> StoreResult<T> attempt(Database.Work<T> work);
  }

  private record Job<T>(Database.Work<T> work, Consumer<T> done) {}

  private final Loop thread;
  private final Runner runner;
  private final Queue<Job<?>> jobs = new ArrayDeque<>();
  private final Publisher<String> problem = new Publisher<>("");
  private boolean permanentFailure;

  RetryQueue(Loop thread, Runner runner) {
    this.thread = thread;
    this.runner = runner;
  }

  Published<String> problem() {
    return problem;
  }

  <T> void add(Database.Work<T> work, Consumer<T> done) {
    jobs.add(new Job<>(work, done));
    if (jobs.size() == 1) {
      drain();
    }
  }

  void drain() {
    while (!jobs.isEmpty()) {
      if (!run(jobs.element())) {
        thread.schedule(RETRY_DELAY, this::drain);
        return;
      }
    }
    problem.set("");
  }

  /** Returns whether the job has left the queue. */
  private <T> boolean run(Job<T> job) {
    permanentFailure = false;
    switch (runner.attempt(sql -> runAndClassify(job.work(), sql))) {
      case StoreResult.Ok<T> done -> {
        jobs.remove();
        job.done().accept(done.value());
      }
      case StoreResult.Failed<T> _ when permanentFailure -> jobs.remove();
      case StoreResult.Failed<T> failed -> {
        problem.set("Recent changes are not saved. " + failed.reason() + " It keeps trying.");
        return false;
      }
    }
    return true;
  }

  /** A broken constraint means that the chat or connection was deleted, so no retry can work. */
  private <T> T runAndClassify(Database.Work<T> work, Sql sql) throws SQLException {
    try {
      return work.run(sql);
    } catch (SQLException | RuntimeException e) {
      permanentFailure =
          !(e instanceof SQLException sqlError)
              || DatabaseFile.is(sqlError, SQLiteErrorCode.SQLITE_CONSTRAINT);
      throw e;
    }
  }
}
