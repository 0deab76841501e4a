package wakeline.inbox;

import java.io.IOException;
import java.time.OffsetDateTime;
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

  /** By job, the last run that has been looked at. */
  private final Map<String, OffsetDateTime> checked = new ConcurrentHashMap<>();

  public ScriptItems(Inbox inbox, Executor loop, Source source) {
    this.inbox = inbox;
    this.loop = loop;
    this.source = source;
  }

  public boolean hasNewRuns(CronReport report) {
    return !withNewRuns(report).isEmpty();
  }

  /** Blocks. What cannot be read is tried again with the next report. */
  public synchronized void update(CronReport report) {
    for (CronJob job : withNewRuns(report)) {
      try {
        source.latestResult(job.id()).ifPresent(run -> loop.execute(() -> show(job, run)));
        checked.put(job.id(), Objects.requireNonNull(job.lastRunAt()));
      } catch (IOException e) {
        LOG.info("The output of job {} could not be read: {}", job.id(), Errors.message(e));
      }
    }
  }

  private List<CronJob> withNewRuns(CronReport report) {
    return report.jobs().stream()
        .map(JobReport::job)
        .filter(CronJob::scriptOnly)
        .filter(job -> job.lastRunAt() != null && !job.lastRunAt().equals(checked.get(job.id())))
        .toList();
  }

  /** A job can run every minute, so only a result that follows no unread one is announced. */
  private void show(CronJob job, PastRun run) {
    String text = ReplyItems.start("“" + job.name() + "”: " + run.text());
    var summary = new Summary(Level.GOOD, ReplyItems.JOB_RESULT, text);
    var item = new InboxItem(KEY + job.id(), Kind.JOB, run.at(), summary, Optional.empty());
    if (inbox.find(item.key()).filter(it -> it.at().equals(item.at())).isPresent()) {
      return;
    }
    if (inbox.items().get().stream().anyMatch(it -> it.key().equals(item.key()))) {
      inbox.put(item);
    } else {
      inbox.announce(item);
    }
  }
}
