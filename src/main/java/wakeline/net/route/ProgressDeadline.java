package wakeline.net.route;

import java.time.Duration;

/** A deadline that starts over whenever the work makes progress. Any thread may use it. */
public final class ProgressDeadline {
  private final Duration timeout;
  private volatile long lastProgressNanos = System.nanoTime();

  public ProgressDeadline(Duration timeout) {
    this.timeout = timeout;
  }

  public void restart() {
    lastProgressNanos = System.nanoTime();
  }

  Duration remaining() {
    return timeout.minusNanos(System.nanoTime() - lastProgressNanos);
  }
}
