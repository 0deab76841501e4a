package wakeline.health.cron;

import java.time.Duration;

/** When a job is meant to run. */
public sealed interface Schedule {

  /** At the wall-clock times of a cron expression, in the server's time zone. */
  record Cron(String expression) implements Schedule {}

  /** This long after the end of its last run. */
  record Every(Duration interval) implements Schedule {}

  /** At its next date, and never again. */
  record Once() implements Schedule {}

  /** A kind that Wakeline does not know. */
  record Other() implements Schedule {}
}
