package wakeline.gateway;

import java.util.Optional;
import java.util.function.Supplier;
import wakeline.health.HealthSource;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronHealthSource;
import wakeline.health.log.LogSource;

/**
 * Where one gateway's health is read.
 *
 * @param gateway leaves out the scheduled jobs, which have no bearing on whether to restart
 * @param logs may open a link if there is none, so it is asked only when the logs are needed
 */
public record HealthSources(
    HealthSource gateway, Supplier<LogSource> logs, Optional<CronChecker> cron) {
  /** Returns the source of everything that is shown to the user. */
  public HealthSource combined() {
    return cron.<HealthSource>map(jobs -> new CronHealthSource(gateway, jobs)).orElse(gateway);
  }
}
