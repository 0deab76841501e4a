package wakeline.store;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.loop.Published;
import wakeline.loop.ThreadLoop;

/** The app's database. Transactions run on its own thread, in the order asked. */
public final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  private final DatabaseFile file;
  private final DeletedTextEraser eraser;

  /** Transactions block and must keep their order, so they have a thread of their own. */
  private final ThreadLoop thread = new ThreadLoop("wakeline-disk");

  private final RetryQueue retries = new RetryQueue(thread, this::attempt);
  private boolean closed;

  /** The body of a transaction. */
  @FunctionalInterface
  public interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  private Database(DatabaseFile file) {
    this.file = file;
    eraser = new DeletedTextEraser(file);
    thread.execute(eraser::eraseIfDue);
  }

  /** Opens or creates the database. This blocks. */
  public static Database open(Path path) throws IOException {
    try {
      return new Database(DatabaseFile.open(path));
    } catch (IOException e) {
      throw new UserFacingException("Cannot open " + path + ": " + Errors.reason(e) + ".", e);
    }
  }

  /** Returns the text to show if the file was found to be damaged. */
  public Optional<String> damageReport() {
    return Optional.of(file.damageReport()).filter(report -> !report.isEmpty());
  }

  public ProcessRegistry processes() {
    return file.processes();
  }

  /**
   * Runs the work in one transaction, and reports on the database's thread. Once the database is
   * closed, the work fails on the caller's thread.
   */
  public synchronized <T> void transact(Work<T> work, Consumer<StoreResult<T>> done) {
    if (closed) {
      done.accept(failure("it has been closed"));
    } else {
      thread.execute(
          () -> {
            done.accept(attempt(work));
            eraser.eraseIfDue();
          });
    }
  }

  /**
   * Runs work whose failure has no caller to go to. A failure is published as the {@link
   * #saveProblem} and the work is tried again. Meanwhile only {@link #transact} can overtake it.
   */
  public synchronized <T> void transactWithRetry(Work<T> work, Consumer<T> done) {
    if (!closed) {
      thread.execute(
          () -> {
            retries.add(work, done);
            eraser.eraseIfDue();
          });
    }
  }

  public void transactWithRetry(Work<?> work) {
    transactWithRetry(work, _ -> {});
  }

  /** Returns why work is waiting for a retry, or an empty string. */
  public Published<String> saveProblem() {
    return retries.problem();
  }

  /** Runs the work and waits for it. Never call this on the core loop or the FX thread. */
  public <T> T await(Work<T> work) throws IOException {
    var result = new CompletableFuture<StoreResult<T>>();
    transact(work, result::complete);
    return switch (result.join()) {
      case StoreResult.Ok<T> done -> done.value();
      case StoreResult.Failed<T> failed -> throw new UserFacingException(failed.reason());
    };
  }

  private <T> StoreResult<T> attempt(Work<T> work) {
    var sql = new Sql(file.connection());
    try {
      // With the write lock taken first, another process can delay a transaction but not fail it.
      sql.update("BEGIN IMMEDIATE");
      T value = work.run(sql);
      sql.update("COMMIT");
      return new StoreResult.Ok<>(value);
    } catch (SQLException | RuntimeException | Error e) {
      // An Error is caught too, or the write lock would stay taken and the caller would hang.
      rollBack(sql);
      if (e instanceof SQLException sqlError) {
        file.markIfDamaged(sqlError);
      }
      String cause =
          switch (e) {
            case SQLException sqlError -> DatabaseFile.explain(sqlError);
            case Error _ -> "Wakeline ran out of memory or is damaged";
            default -> "it holds a bad value";
          };
      // The exception's message is not logged, because it may quote a row.
      LOG.warn("A transaction failed: {} ({})", cause, e.getClass().getName());
      return failure(cause);
    }
  }

  private static <T> StoreResult<T> failure(String cause) {
    return new StoreResult.Failed<>("Wakeline could not use its database: " + cause + ".");
  }

  private static void rollBack(Sql sql) {
    try {
      sql.update("ROLLBACK");
    } catch (SQLException noTransaction) {
      // SQLite rolls back by itself after some errors, a full disk among them.
    }
  }

  /** Finishes the transactions already asked for. */
  @Override
  public void close() {
    var drained = new CompletableFuture<Boolean>();
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      thread.execute(retries::drain);
      thread.execute(() -> drained.complete(true));
    }
    // An erasure can take longer than the loop waits on closing, with a draft queued behind it.
    drained.join();
    thread.close();
    try (ProcessRegistry _ = file.processes()) {
      file.connection().close();
    } catch (SQLException | IOException e) {
      LOG.warn("The database did not close cleanly", e);
    }
  }
}
