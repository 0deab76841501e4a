package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthMonitor;
import wakeline.health.HealthReport;
import wakeline.ui.kit.Badge;

/**
 * All that is known of a gateway at one moment.
 *
 * @param history newest first
 * @param waitingJobs how many jobs are scheduled though nothing runs them
 * @param now the time by this computer's clock
 */
record HealthSnapshot(
    Optional<HealthMonitor.TimedReport> check,
    List<Alarm> alarms,
    List<HealthEvent> history,
    int waitingJobs,
    Instant now) {

  /** This is the time of three checks. */
  private static final Duration MAX_CHECK_AGE = Duration.ofSeconds(15);

  /** Green means that the gateway runs now, which an overdue check cannot show. */
  Badge badge(HealthLevel level) {
    return level == HealthLevel.RUNNING && isOverdue()
        ? Badge.neutral("Was running", Feather.CLOCK)
        : HealthBadges.of(level);
  }

  boolean isOverdue() {
    return check.stream().anyMatch(it -> now.isAfter(it.at().plus(MAX_CHECK_AGE)));
  }

  boolean hasNoService() {
    return report().filter(it -> it.process().neverStarted()).isPresent();
  }

  Optional<HealthReport> report() {
    return check.map(HealthMonitor.TimedReport::report);
  }

  Instant serverNow() {
    return check.map(it -> it.serverTime(now)).orElse(now);
  }
}
