package wakeline.connection;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.desktop.AppFolders;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Loop;
import wakeline.loop.StallDetector;
import wakeline.loop.ThreadLoop;
import wakeline.monitor.MachineMonitor;
import wakeline.store.Database;

/** What one process's connections share: the loop, the database, the monitor and their threads. */
public final class CoreServices implements AutoCloseable {
  private final AppFolders folders;
  private final ProcessKind processKind;
  private final Database database;
  private final ThreadLoop loop = new ThreadLoop("wakeline-core");

  /** The stall detector needs a thread of its own, because it reports on the core loop. */
  private final ThreadLoop watcher = new ThreadLoop("wakeline-stall-watch");

  private final StallDetector stallDetector = new StallDetector(watcher);
  private final MachineMonitor monitor = MachineMonitor.start();
  private final BlockingExecutor background = new BlockingExecutor("io");

  private volatile CompletableFuture<Boolean> launched = CompletableFuture.completedFuture(true);

  private CoreServices(AppFolders folders, ProcessKind processKind, Database database) {
    this.folders = folders;
    this.processKind = processKind;
    this.database = database;
    stallDetector.watch("core loop", loop);
  }

  /** Opens the database, which blocks, and starts the threads. */
  public static CoreServices open(AppFolders folders, ProcessKind processKind) throws IOException {
    folders.create();
    return new CoreServices(folders, processKind, Database.open(folders.database()));
  }

  public SavedConnectionStore savedConnections() {
    return new SavedConnectionStore(database);
  }

  public Database database() {
    return database;
  }

  public Loop loop() {
    return loop;
  }

  public StallDetector stallDetector() {
    return stallDetector;
  }

  public MachineMonitor monitor() {
    return monitor;
  }

  /** Returns the executor for blocking work, which is interrupted when these services close. */
  public Executor background() {
    return background;
  }

  /**
   * Holds back the work that a first frame does not need, until the returned task runs. Call it
   * before opening a connection.
   */
  public Runnable beginLaunch() {
    var launch = new CompletableFuture<Boolean>();
    launched = launch;
    return () -> launch.complete(true);
  }

  /** Runs the task on the loop once the launch is over. */
  void afterLaunch(Runnable task) {
    var _ = launched.thenRun(() -> loop.execute(task));
  }

  AppFolders folders() {
    return folders;
  }

  ProcessKind processKind() {
    return processKind;
  }

  /** Close the connections first. The loop and then the database finish their pending work. */
  @Override
  public void close() {
    watcher.close();
    monitor.close();
    loop.close();
    background.close();
    database.close();
  }
}
