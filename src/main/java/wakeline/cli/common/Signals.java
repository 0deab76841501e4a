package wakeline.cli.common;

/** For commands that wind down on Ctrl+C or SIGTERM. */
public final class Signals {
  private Signals() {}

  /** Removes a shutdown hook, if it is not too late. */
  public static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException running) {
      // It is the hook that ended the run.
    }
  }
}
