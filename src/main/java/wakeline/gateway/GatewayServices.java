package wakeline.gateway;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import wakeline.download.FileSource;
import wakeline.health.HealthSource;
import wakeline.health.checkup.SupervisorSupport;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.restart.RestartClaims;
import wakeline.health.restart.RestartSupport;
import wakeline.job.JobGateway;
import wakeline.watchdog.SettingsEditor;

/** A gateway's health, settings and restart, as its product supplies them. Any call may block. */
public interface GatewayServices {
  /** Returns the health sources. The notes hold what is remembered of the scheduled jobs. */
  HealthSources health(JobNoteStore notes);

  /**
   * Returns the guard's health source for each age at which a lease may count as stale. A product
   * without leases uses the source that {@link #health} returned.
   */
  default Function<Duration, HealthSource> guardHealth(HealthSource usual) {
    return _ -> usual;
  }

  /** Returns nothing for a product whose jobs Wakeline cannot change. */
  default Optional<JobGateway> jobs() {
    return Optional.empty();
  }

  /** Returns the editor of the watchdog settings. */
  SettingsEditor editor();

  RestartSupport restartSupport();

  /** Returns what the check-up needs to know about running the product as a service. */
  SupervisorSupport supervisorSupport();

  /** Returns where guards that have only a URL agree on a restart, if the server offers a place. */
  default Optional<RestartClaims> restartClaims() throws IOException {
    return Optional.empty();
  }

  /** Returns nothing for a product whose chats name no files. */
  default Optional<FileSource> files() {
    return Optional.empty();
  }
}
