package wakeline.app;

import com.sun.glass.ui.Timer;

/**
 * Gives a timer that can only start and stop a pause that works. The base class serialises calls.
 */
final class PausableTimer extends Timer {
  private static final long STARTED = 1;

  private final Timer inner;
  private int period;

  PausableTimer(Timer inner) {
    super(() -> {});
    this.inner = inner;
  }

  @Override
  protected long _start(Runnable unused) {
    throw new UnsupportedOperationException("It needs a period.");
  }

  @Override
  protected long _start(Runnable unused, int period) {
    this.period = period;
    inner.start(period);
    return STARTED;
  }

  @Override
  protected void _stop(long unused) {
    inner.stop();
  }

  @Override
  protected void _pause(long unused) {
    inner.stop();
  }

  /** Every request for a frame resumes, and a restart for each would put the frame off for ever. */
  @Override
  protected void _resume(long unused) {
    if (!inner.isRunning()) {
      inner.start(period);
    }
  }
}
