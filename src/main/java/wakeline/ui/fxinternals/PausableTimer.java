package wakeline.ui.fxinternals;

import com.sun.glass.ui.Timer;

/**
 * Implements pause and resume for a timer that can only start and stop. The base class serialises
 * the calls.
 */
final class PausableTimer extends Timer {
  private static final long STARTED = 1;

  private final Timer delegate;
  private int period;

  PausableTimer(Timer delegate) {
    super(() -> {});
    this.delegate = delegate;
  }

  @Override
  protected long _start(Runnable unused) {
    throw new UnsupportedOperationException("It needs a period.");
  }

  @Override
  protected long _start(Runnable unused, int period) {
    this.period = period;
    delegate.start(period);
    return STARTED;
  }

  @Override
  protected void _stop(long unused) {
    delegate.stop();
  }

  @Override
  protected void _pause(long unused) {
    delegate.stop();
  }

  /** JavaFX resumes for every requested frame, and a restart each time would starve the timer. */
  @Override
  protected void _resume(long unused) {
    if (!delegate.isRunning()) {
      delegate.start(period);
    }
  }
}
