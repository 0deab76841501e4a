package wakeline.demo.ops;

import java.util.concurrent.Executor;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Watches a loop from another thread. It sleeps for the interval, posts a probe and waits up to the
 * timeout. An answer in time clears the strikes; a late one does not.
 */
public final class LoopWatchdog {
  /** Its methods are called on the watchdog's thread. */
  public interface Listener {
    void strikes(int missed);

    /** Reports the last strike, after which the watchdog stops probing. */
    void wedged();
  }

  private final LoopWatchdogSettings settings;
  private final Loop watchdogLoop;
  private final Executor guarded;
  private final Listener listener;
  private long probeNumber;
  private int strikes;

  public LoopWatchdog(
      LoopWatchdogSettings settings, Loop watchdogLoop, Executor guarded, Listener listener) {
    this.settings = settings;
    this.watchdogLoop = watchdogLoop;
    this.guarded = guarded;
    this.listener = listener;
  }

  public void start() {
    if (settings.enabled()) {
      watchdogLoop.schedule(settings.interval(), this::probe);
    }
  }

  private void probe() {
    long probed = probeNumber;
    Cancellable deadline = watchdogLoop.schedule(settings.timeout(), () -> endProbe(strikes + 1));
    Runnable answered =
        () -> {
          if (probeNumber == probed) {
            deadline.cancel();
            endProbe(0);
          }
        };
    guarded.execute(() -> watchdogLoop.execute(answered));
  }

  private void endProbe(int missed) {
    probeNumber++;
    strikes = missed;
    listener.strikes(missed);
    if (missed < settings.maxStrikes()) {
      watchdogLoop.schedule(settings.interval(), this::probe);
    } else {
      listener.wedged();
    }
  }
}
