package wakeline.connection;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.desktop.AppFolders;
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
  private final ThreadLoop watcher = new ThreadLoop("wakeline-stall-watch");
  private final StallDetector stallDetector = new StallDetector(watcher);
  private final MachineMonitor monitor = MachineMonitor.start();
  private final ExecutorService background =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("wakeline-io-", 1).daemon().factory());

  private CoreServices(AppFolders folders, ProcessKind processKind, Database database) {
    this.folders = folders;
    this.processKind = processKind;
    this.database = database;
    stallDetector.watch("core loop", loop);
  }

  /**
   * Opens the database, which blocks, and starts the threads.
   *
   * @throws IOException with a sentence for the user
   */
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

  /** For work that blocks, such as REST. */
  public Executor background() {
    return background;
  }

  AppFolders folders() {
    return folders;
  }

  ProcessKind processKind() {
    return processKind;
  }

  /** Close the connections first: the loop and then the disk finish what those have asked for. */
  @Override
  public void close() {
    watcher.close();
    monitor.close();
    loop.close();
    background.shutdownNow();
    database.close();
  }
}
