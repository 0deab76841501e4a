package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.Health;
import wakeline.health.HealthEvent;
import wakeline.health.Report;
import wakeline.health.Verdict;

/**
 * All that is known of a gateway at one moment.
 *
 * @param history newest first
 * @param now by our clock
 */
record Sight(
    Optional<Health.Look> look, List<Alarm> alarms, List<HealthEvent> history, Instant now) {

  /** Three looks' worth. */
  private static final Duration CURRENT_FOR = Duration.ofSeconds(15);

  /** Green is a claim about now, which a look that is overdue cannot make. */
  Badge badge(Verdict verdict) {
    boolean overdue = look.stream().anyMatch(it -> now.isAfter(it.at().plus(CURRENT_FOR)));
    return verdict == Verdict.RUNNING && overdue
        ? Badge.plain("Was running", Feather.CLOCK)
        : Badge.of(verdict);
  }

  Optional<Report> report() {
    return look.map(Health.Look::report);
  }

  Instant serverNow() {
    return look.map(it -> it.serverTime(now)).orElse(now);
  }
}
