package wakeline.job;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.Schedule;
import wakeline.io.UserFacingException;

/**
 * Changes jobs so that a lost reply never creates or runs one twice. The gateway takes no id for a
 * request, so each change is preceded by a look at the jobs, and a lost reply is followed by
 * another. If that shows nothing, the same look is taken before the user's next try.
 */
public final class JobService {
  /** After this long, a request to run a job is a new wish and not another try. */
  private static final Duration RETRY_WINDOW = Duration.ofMinutes(10);

  private static final String FINISHED = "The job has finished, so it has no run left.";

  private final JobGateway gateway;
  private final InstantSource clock;
  private final Runnable onChanged;

  private final Map<String, DoubtfulRun> doubtfulRuns = new ConcurrentHashMap<>();

  private record DoubtfulRun(Instant at, Predicate<List<StoredJob>> proof) {}

  public enum Creation {
    CREATED,
    /** An earlier try had worked, and its job now has the latest draft. */
    CREATED_EARLIER
  }

  public enum RunStart {
    /** The run is over, whether or not it worked. */
    ENDED,
    /** The gateway service runs it at its next tick. */
    DUE,
    /** It was running already, so the gateway may drop the request. */
    WAS_RUNNING,
    /** The gateway has taken the request, and the run may still be going. */
    TAKEN,
    /** The job has been taken up since an earlier try, so nothing was sent. */
    TAKEN_EARLIER
  }

  private interface Change {
    void send() throws IOException;
  }

  public JobService(JobGateway gateway, InstantSource clock, Runnable onChanged) {
    this.clock = clock;
    this.gateway = gateway;
    this.onChanged = onChanged;
  }

  public List<StoredJob> list() throws IOException {
    return gateway.list();
  }

  public StoredJob get(String id) throws IOException {
    return require(gateway.list(), id);
  }

  public List<DeliveryTarget> deliveryTargets() throws IOException {
    return gateway.deliveryTargets();
  }

  public List<PastRun> runs(String id) throws IOException {
    return gateway.runs(id);
  }

  public Optional<PastRun> latestScriptResult(String id) throws IOException {
    return gateway.latestScriptResult(id);
  }

  public NewJob newJob() {
    return new NewJob();
  }

  /**
   * One job that the user wants, however often they have to try. One thread at a time may use it.
   */
  public final class NewJob {
    private Predicate<StoredJob> isOurs = _ -> false;

    private NewJob() {}

    public Creation save(JobDraft draft) throws IOException {
      List<StoredJob> before = gateway.list();
      Optional<StoredJob> earlier = before.stream().filter(isOurs).findFirst();
      if (earlier.isPresent()) {
        JobDraft stored = earlier.get().draft();
        String name = draft.name().isEmpty() ? stored.name() : draft.name();
        update(
            earlier.get().id(),
            stored,
            new JobDraft(name, draft.prompt(), draft.schedule(), draft.delivery()));
        return Creation.CREATED_EARLIER;
      }
      isOurs =
          isOurs.or(
              it -> find(before, it.id()).isEmpty() && it.draft().prompt().equals(draft.prompt()));
      send(
          () -> gateway.create(draft),
          jobs -> jobs.stream().anyMatch(isOurs),
          "the job was created");
      return Creation.CREATED;
    }
  }

  /** Refuses to overwrite a part that someone else has changed since {@code seen} was read. */
  public void update(String id, JobDraft seen, JobDraft next) throws IOException {
    JobDraft now = get(id).draft();
    List<Function<JobDraft, ?>> edited =
        Stream.<Function<JobDraft, ?>>of(
                JobDraft::name, JobDraft::prompt, JobDraft::schedule, JobDraft::delivery)
            .filter(part -> !part.apply(seen).equals(part.apply(next)))
            .toList();
    Predicate<JobDraft> isSaved =
        it -> edited.stream().allMatch(part -> part.apply(it).equals(part.apply(next)));
    if (isSaved.test(now)) {
      onChanged.run();
    } else if (edited.stream().anyMatch(part -> !part.apply(now).equals(part.apply(seen)))) {
      throw new UserFacingException(
          "The job has been changed elsewhere, so nothing was saved. Copy your text, cancel, and edit it again.");
    } else {
      send(
          () -> gateway.update(id, seen, next),
          jobs -> find(jobs, id).map(StoredJob::draft).filter(isSaved).isPresent(),
          "the job was saved");
    }
  }

  public void setPaused(String id, boolean paused) throws IOException {
    CronJob.State wanted = paused ? CronJob.State.PAUSED : CronJob.State.ACTIVE;
    CronJob job = get(id).job();
    CronJob.State now = job.state();
    if (now == CronJob.State.FINISHED) {
      throw new UserFacingException(FINISHED);
    }
    if (!paused
        && now == CronJob.State.PAUSED
        && job.schedule() instanceof Schedule.Once(Optional<Instant> at)
        && at.filter(clock.instant()::isAfter).isPresent()) {
      throw new UserFacingException("The job's time has passed. Give it a new time first.");
    }
    // Resuming an active job would move its next run.
    if (now != wanted) {
      send(
          () -> gateway.setPaused(id, paused),
          jobs -> find(jobs, id).filter(it -> it.job().state() == wanted).isPresent(),
          paused ? "the job was paused" : "the job was resumed");
    }
  }

  public RunStart run(String id) throws IOException {
    List<StoredJob> jobs = gateway.list();
    DoubtfulRun earlier = doubtfulRuns.remove(id);
    if (earlier != null
        && clock.instant().isBefore(earlier.at().plus(RETRY_WINDOW))
        && earlier.proof().test(jobs)) {
      onChanged.run();
      return RunStart.TAKEN_EARLIER;
    }
    StoredJob before = require(jobs, id);
    if (before.job().state() != CronJob.State.ACTIVE) {
      throw new UserFacingException(
          before.job().state() == CronJob.State.PAUSED
              ? "The job is paused, and a run would resume it. Resume it first."
              : FINISHED);
    }
    // A job that runs once removes itself.
    Predicate<List<StoredJob>> proof =
        now -> find(now, id).filter(it -> it.runMark().equals(before.runMark())).isEmpty();
    try {
      CronJob after = gateway.run(id).job();
      boolean ended =
          after.state() == CronJob.State.FINISHED
              || !Objects.equals(after.lastRunAt(), before.job().lastRunAt());
      return ended ? RunStart.ENDED : before.running() ? RunStart.WAS_RUNNING : RunStart.DUE;
    } catch (ReplyLostException lost) {
      doubtfulRuns.put(id, new DoubtfulRun(clock.instant(), proof));
      confirm(lost, proof, "the job was started");
      doubtfulRuns.remove(id);
      return RunStart.TAKEN;
    } finally {
      onChanged.run();
    }
  }

  public void delete(String id) throws IOException {
    if (find(gateway.list(), id).isPresent()) {
      send(() -> gateway.delete(id), jobs -> find(jobs, id).isEmpty(), "the job was deleted");
    } else {
      onChanged.run();
    }
  }

  private void send(Change change, Predicate<List<StoredJob>> proof, String claim)
      throws IOException {
    try {
      change.send();
    } catch (ReplyLostException lost) {
      confirm(lost, proof, claim);
    } finally {
      onChanged.run();
    }
  }

  private void confirm(ReplyLostException lost, Predicate<List<StoredJob>> proof, String claim)
      throws ReplyLostException {
    var unknown = new ReplyLostException("Whether " + claim + " is unknown. " + lost.getMessage());
    try {
      if (proof.test(gateway.list())) {
        return;
      }
    } catch (IOException stillDown) {
      unknown.addSuppressed(stillDown);
    }
    throw unknown;
  }

  private static StoredJob require(List<StoredJob> jobs, String id) throws UserFacingException {
    return find(jobs, id)
        .orElseThrow(
            () -> new UserFacingException("The gateway has no job with the id " + id + "."));
  }

  private static Optional<StoredJob> find(List<StoredJob> jobs, String id) {
    return jobs.stream().filter(it -> it.id().equals(id)).findFirst();
  }
}
