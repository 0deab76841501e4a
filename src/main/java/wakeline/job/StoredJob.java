package wakeline.job;

import wakeline.health.cron.CronJob;

/**
 * A job as the gateway has it at one moment.
 *
 * @param job has no runs
 * @param runMark changes whenever a run is asked for, begins or ends
 */
public record StoredJob(CronJob job, JobDraft draft, String runMark, boolean running) {
  public String id() {
    return job.id();
  }
}
