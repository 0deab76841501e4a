package wakeline.demo;

import java.util.concurrent.Executor;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Watches a loop from another thread. Each round sleeps for the interval, posts a probe and waits
 * up to the timeout. An answer in time clears the strikes; a late one does not.
 */
final class LoopWatchdog {
  /** Called on the watchdog's thread. */
  interface Observer {
    void strikes(int missed);

    /** The last strike has fallen, and the watchdog probes no more. */
    void wedged();
  }

  private final WatchdogSettings settings;
  private final Loop own;
  private final Executor guarded;
  private final Observer observer;
  private long round;
  private int strikes;

  LoopWatchdog(WatchdogSettings settings, Loop own, Executor guarded, Observer observer) {
    this.settings = settings;
    this.own = own;
    this.guarded = guarded;
    this.observer = observer;
  }

  void start() {
    if (settings.enabled()) {
      own.schedule(settings.interval(), this::probe);
    }
  }

  private void probe() {
    long probed = round;
    Cancellable deadline = own.schedule(settings.timeout(), () -> endRound(strikes + 1));
    Runnable answered =
        () -> {
          if (round == probed) {
            deadline.cancel();
            endRound(0);
          }
        };
    guarded.execute(() -> own.execute(answered));
  }

  private void endRound(int missed) {
    round++;
    strikes = missed;
    observer.strikes(missed);
    if (missed < settings.maxStrikes()) {
      own.schedule(settings.interval(), this::probe);
    } else {
      observer.wedged();
    }
  }
}
