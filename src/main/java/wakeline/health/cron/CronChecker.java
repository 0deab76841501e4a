package wakeline.health.cron;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import wakeline.health.HealthLevel;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** Reads a gateway's jobs and compares them with their schedules. Its methods block. */
public final class CronChecker {
  private static final Comparator<JobReport> WORST_FIRST =
      Comparator.comparing(JobReport::status)
          .thenComparing(report -> report.job().state())
          .thenComparing(report -> report.job().name(), String.CASE_INSENSITIVE_ORDER);

  private static final Duration READ_TIMEOUT = Duration.ofMinutes(10);

  private final CronSource source;
  private final JobNoteStore notes;
  private final Publisher<CronReport> report = new Publisher<>(CronReport.EMPTY);

  private volatile boolean outdated;

  public CronChecker(CronSource source, JobNoteStore notes) {
    this.source = source;
    this.notes = notes;
  }

  public Published<CronReport> report() {
    return report;
  }

  /** Checks the jobs as of the given time, which is the server's. */
  public CronReport check(Instant now) {
    return check(now, source);
  }

  /** Starts to read the jobs in the background, and returns a source that waits for them. */
  CronSource readAhead() {
    Future<List<CronJob>> jobs = BlockingExecutor.submit("jobs", source::jobs);
    return () -> {
      try {
        return BlockingExecutor.await(jobs, READ_TIMEOUT);
      } catch (TimeoutException e) {
        throw new UserFacingException("The chat server did not answer in time.");
      }
    };
  }

  /** A job has been changed, so the next check of health must read the jobs again. */
  public void markOutdated() {
    outdated = true;
  }

  boolean isOutdated() {
    return outdated;
  }

  CronReport check(Instant now, CronSource from) {
    outdated = false;
    try {
      update(from.jobs(), now);
    } catch (IOException e) {
      failed(e);
    }
    return report.get();
  }

  /**
   * A job's next date means nothing unless the scheduler is running, so the report includes this.
   */
  synchronized void setSchedulerLevel(HealthLevel level) {
    if (report.get().scheduler() != level) {
      report.set(report.get().with(level));
    }
  }

  /** Stops reporting the runs that a job had missed by the last check. */
  public synchronized void dismiss(String jobId) {
    CronReport last = report.get();
    Instant seenAt = last.seenAt();
    if (seenAt == null) {
      return;
    }
    try {
      Map<String, JobScheduleHistory> kept = new HashMap<>(notes.load());
      kept.computeIfPresent(jobId, (_, note) -> note.dismissed(seenAt));
      notes.save(kept);
      List<CronJob> jobs = last.jobs().stream().map(JobReport::job).toList();
      report.set(
          new CronReport(
              compare(jobs, kept, seenAt), seenAt, last.error(), last.offered(), last.scheduler()));
    } catch (IOException e) {
      failed(e);
    }
  }

  /** The notes are read afresh each time, because the window and a command may share them. */
  private synchronized void update(List<CronJob> jobs, Instant now) throws IOException {
    Map<String, JobScheduleHistory> before = notes.load();
    Map<String, JobScheduleHistory> after = new HashMap<>();
    for (CronJob job : jobs) {
      JobScheduleHistory note = before.get(job.id());
      after.put(job.id(), note == null ? JobScheduleHistory.first(job, now) : note.after(job, now));
    }
    if (!after.equals(before)) {
      notes.save(after);
    }
    report.set(new CronReport(compare(jobs, after, now), now, "", true, report.get().scheduler()));
  }

  private static List<JobReport> compare(
      List<CronJob> jobs, Map<String, JobScheduleHistory> notes, Instant now) {
    return jobs.stream()
        .map(
            it ->
                MissedRunFinder.of(
                    it, notes.getOrDefault(it.id(), JobScheduleHistory.first(it, now)), now))
        .sorted(WORST_FIRST)
        .toList();
  }

  private void failed(IOException e) {
    markUnreadable(Errors.message(e), !(e instanceof JobsNotOfferedException));
  }

  /** Keeps the jobs as they were last seen. */
  synchronized CronReport markUnreadable(String error, boolean offered) {
    CronReport last = report.get();
    report.set(new CronReport(last.jobs(), last.seenAt(), error, offered, last.scheduler()));
    return report.get();
  }
}
