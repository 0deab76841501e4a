package wakeline.watchdog;

import java.time.Duration;
import java.util.List;

/**
 * A watchdog's checks from the start of a lasting fault. Each check is a pause and then a probe
 * that fails. The fault may begin at either end of the first pause.
 *
 * @param origin what happens at time zero, as in "Freeze"
 * @param probe how long a probe takes to fail, which may be zero
 * @param steps at least one
 */
public record ProbeTimeline(String origin, Duration pause, Duration probe, List<Step> steps) {

  /** What the watchdog does at a number of failures in a row, as in "Exit". */
  public record Step(String label, int strikes) {}

  public Duration earliest(int strikes) {
    return latest(strikes).minus(pause);
  }

  public Duration latest(int strikes) {
    return pause.plus(probe).multipliedBy(strikes);
  }
}
