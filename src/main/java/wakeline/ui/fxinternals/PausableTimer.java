package wakeline.ui.fxinternals;

import com.sun.glass.ui.Timer;

/**
 * Gives a timer that can only start and stop a pause that works. The base class serialises calls.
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

  /** Every request for a frame resumes, and a restart for each would put the frame off for ever. */
  @Override
  protected void _resume(long unused) {
    if (!delegate.isRunning()) {
      delegate.start(period);
    }
  }
}
