package wakeline.job;

import wakeline.health.cron.Schedule;

/**
 * The parts of a job that Wakeline edits. The others stay as they are.
 *
 * @param name empty to let the gateway choose one
 * @param delivery the id of a {@link DeliveryTarget}, or whatever else the job already names
 */
public record JobDraft(String name, String prompt, Schedule schedule, String delivery) {}
