package wakeline.cli.common;

/** Runs an action on Ctrl+C or SIGTERM until it is closed. */
public final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  public ShutdownHook(Runnable action) {
    thread = Thread.ofPlatform().unstarted(action);
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // The hook itself has ended the command.
    }
  }
}
