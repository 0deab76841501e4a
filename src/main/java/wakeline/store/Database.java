package wakeline.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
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

  /**
   * Opens or creates the database; this blocks.
   *
   * @throws IOException with a sentence for the user
   */
  public static Database open(Path path) throws IOException {
    try {
      return new Database(DatabaseFile.open(path));
    } catch (IOException e) {
      throw new UserFacingException("Cannot open " + path + ": " + explain(e) + ".", e);
    }
  }

  /** The message of these two exceptions is only a path. */
  private static String explain(IOException e) {
    return switch (e) {
      case AccessDeniedException _ -> "permission was denied";
      case NoSuchFileException _ -> "its folder does not exist";
      default -> Errors.message(e);
    };
  }

  /** What to tell the user, if the file was found to be damaged. */
  public Optional<String> damageReport() {
    return Optional.of(file.damageReport()).filter(report -> !report.isEmpty());
  }

  public ProcessRegistry processes() {
    return file.processes();
  }

  /**
   * Runs the work whole or not at all, and reports on the database's thread. Once the database is
   * closed the work fails, on the caller's thread.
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
   * Like {@link #transact}, for work whose failure has no caller to go to. It is reported as the
   * {@link #saveProblem} and tried again, during which only {@code transact} can overtake it.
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

  /** Why work is waiting for a retry, as sentences for the user, or empty. */
  public Published<String> saveProblem() {
    return retries.problem();
  }

  /**
   * Runs the work and waits for it; never call this on the core loop or the FX thread.
   *
   * @throws IOException with a sentence for the user
   */
  public <T> T await(Work<T> work) throws IOException {
    var result = new CompletableFuture<StoreResult<T>>();
    transact(work, result::complete);
    return switch (result.join()) {
      case StoreResult.Done<T> done -> done.value();
      case StoreResult.Failed<T> failed -> throw new UserFacingException(failed.reason());
    };
  }

  private <T> StoreResult<T> attempt(Work<T> work) {
    var sql = new Sql(file.connection());
    try {
      // Taking the write lock first means that another process can delay us but not fail us midway.
      sql.update("BEGIN IMMEDIATE");
      T value = work.run(sql);
      sql.update("COMMIT");
      return new StoreResult.Done<>(value);
    } catch (SQLException | RuntimeException | Error e) {
      // An Error too, or the write lock would stay taken and the caller would wait for ever.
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
      // Not the exception's message, which may quote a row.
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
    // An erasure can outlast the loop's own patience, with a draft queued behind it.
    drained.join();
    thread.close();
    try (ProcessRegistry _ = file.processes()) {
      file.connection().close();
    } catch (SQLException | IOException e) {
      LOG.warn("The database did not close cleanly", e);
    }
  }
}
