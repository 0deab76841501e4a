package wakeline.link;

import static wakeline.loop.Durations.max;
import static wakeline.loop.Durations.min;
import static wakeline.loop.Durations.reached;

import java.time.Duration;

/**
 * Decides how soon the next dial may start. It combines the backoff, the quick retries after a
 * trigger, and one rate limit for dials of every cause.
 *
 * @param attempt retries since the link was last stable
 * @param step how often the backoff has doubled
 * @param spentUntil the rate limit's debt: each dial adds one spacing, and time pays it off
 */
record ReconnectBackoff(int attempt, int step, Duration quickUntil, Duration spentUntil) {
  static final ReconnectBackoff INITIAL = new ReconnectBackoff(0, 0, Duration.ZERO, Duration.ZERO);

  /** Wi-Fi and a VPN come back some seconds after the lid opens. */
  private static final Duration QUICK_FOR = Duration.ofSeconds(8);

  private static final Duration QUICK_RETRY = Duration.ofMillis(500);
  private static final int BURST = 10;
  private static final double JITTER = 0.2;

  /** Returns the wait before the next retry, given a random number from 0 to 1. */
  Duration nextDelay(LinkTiming timing, Duration now, double random) {
    Duration base =
        isQuick(now)
            ? min(QUICK_RETRY, timing.firstBackoff())
            : min(timing.firstBackoff().multipliedBy(1L << step), timing.maxBackoff());
    return Duration.ofMillis(Math.round(base.toMillis() * (1 + JITTER * (2 * random - 1))));
  }

  Duration earliestDial(LinkTiming timing) {
    return spentUntil.minus(timing.dialSpacing().multipliedBy(BURST - 1));
  }

  ReconnectBackoff afterDial(LinkTiming timing, Duration now) {
    return new ReconnectBackoff(
        attempt, step, quickUntil, max(spentUntil, now).plus(timing.dialSpacing()));
  }

  ReconnectBackoff afterFailure(Duration now) {
    return new ReconnectBackoff(
        attempt + 1, isQuick(now) ? step : Math.min(step + 1, 20), quickUntil, spentUntil);
  }

  ReconnectBackoff afterTrigger(Duration now) {
    return new ReconnectBackoff(attempt, 0, now.plus(QUICK_FOR), spentUntil);
  }

  ReconnectBackoff reset() {
    return new ReconnectBackoff(0, 0, quickUntil, spentUntil);
  }

  private boolean isQuick(Duration now) {
    return !reached(now, quickUntil);
  }
}
