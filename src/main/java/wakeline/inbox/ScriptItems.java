package wakeline.inbox;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.inbox.InboxItem.Kind;
import wakeline.inbox.InboxItem.Level;
import wakeline.inbox.InboxItem.Summary;
import wakeline.io.Errors;
import wakeline.job.PastRun;

/** Keeps an item for the latest output of each job that is only a script, and so leaves no chat. */
public final class ScriptItems {
  static final String KEY = "script ";

  private static final Logger LOG = LoggerFactory.getLogger(ScriptItems.class);

  /** Finds a job's latest run that had something to say. It blocks. */
  public interface Source {
    Optional<PastRun> latestResult(String jobId) throws IOException;
  }

  private final Inbox inbox;
  private final Executor loop;
  private final Source source;

  /** Each job as it was when its output was last read, by its id. */
  private final Map<String, CronJob> checked = new ConcurrentHashMap<>();

  public ScriptItems(Inbox inbox, Executor loop, Source source) {
    this.inbox = inbox;
    this.loop = loop;
    this.source = source;
  }

  public boolean hasNewRuns(CronReport report) {
    return !changed(report).isEmpty() || !removed(report).isEmpty();
  }

  /** Blocks. What cannot be read is tried again with the next report. */
  public synchronized void update(CronReport report) {
    changed(report).stream().filter(this::tryRead).forEach(job -> checked.put(job.id(), job));
    removed(report).stream().filter(this::tryRead).forEach(job -> checked.remove(job.id()));
  }

  private boolean tryRead(CronJob job) {
    try {
      source.latestResult(job.id()).ifPresent(run -> loop.execute(() -> show(job, run)));
      return true;
    } catch (IOException e) {
      LOG.info("The output of job {} could not be read: {}", job.id(), Errors.message(e));
      return false;
    }
  }

  private List<CronJob> changed(CronReport report) {
    return report.jobs().stream()
        .map(JobReport::job)
        .filter(job -> job.scriptOnly() && !isChecked(job))
        .toList();
  }

  private boolean isChecked(CronJob job) {
    CronJob before = checked.get(job.id());
    return before != null && Objects.equals(before.lastRunAt(), job.lastRunAt());
  }

  /** A job can remove itself with its last run. */
  private List<CronJob> removed(CronReport report) {
    return checked.values().stream()
        .filter(job -> report.jobs().stream().noneMatch(it -> it.job().id().equals(job.id())))
        .toList();
  }

  /** A job can run every minute, so only a result that follows no unread one is announced. */
  private void show(CronJob job, PastRun run) {
    Summary summary =
        run.outcome() == PastRun.Outcome.FAILED
            ? HealthItems.jobFailure(job, run.text())
            : new Summary(Level.GOOD, ReplyItems.JOB_RESULT, HealthItems.aboutJob(job, run.text()));
    var item = new InboxItem(KEY + job.id(), Kind.JOB, run.at(), summary, Optional.empty());
    if (run.text().isEmpty()
        || inbox.find(item.key()).filter(it -> it.at().equals(item.at())).isPresent()) {
      return;
    }
    if (inbox.items().get().stream().anyMatch(it -> it.key().equals(item.key()))) {
      inbox.put(item);
    } else {
      inbox.announce(item);
    }
  }
}
