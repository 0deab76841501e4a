package wakeline.health.cron;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job as its gateway describes it.
 *
 * @param when the schedule in the gateway's words
 * @param work its prompt and the name of its script; it must not be logged
 * @param scriptOnly whether the script's output is the result, with no model and no chat
 * @param lastRunAt when its last run ended
 * @param failure why that run or its delivery failed, or empty
 * @param runs its newest runs, oldest first, with none left out between them
 * @param recordsLost whether runs took place before those, which are not listed
 */
public record CronJob(
    String id,
    String name,
    Schedule schedule,
    String when,
    String work,
    boolean scriptOnly,
    State state,
    @Nullable OffsetDateTime createdAt,
    @Nullable OffsetDateTime lastRunAt,
    @Nullable Instant nextRunAt,
    String failure,
    List<JobRun> runs,
    boolean recordsLost) {

  public enum State {
    ACTIVE,
    PAUSED,
    FINISHED
  }

  public CronJob {
    runs = List.copyOf(runs);
  }

  public boolean running() {
    return !runs.isEmpty() && runs.getLast().end() == null;
  }

  /** Returns the newest reading of the server's wall clock that the job holds. */
  public Optional<OffsetDateTime> clockReading() {
    return Optional.ofNullable(lastRunAt != null ? lastRunAt : createdAt);
  }
}
