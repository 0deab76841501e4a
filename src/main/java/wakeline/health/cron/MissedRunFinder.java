package wakeline.health.cron;

import static java.util.Comparator.comparingInt;
import static wakeline.health.cron.JobReport.MAX_MISSES;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import wakeline.health.cron.JobReport.Status;

/**
 * Finds the runs that never happened. Hermes makes up for any number of missed runs with a single
 * one, so of the due times between two runs the last was served and the others were missed. The
 * job's next date stands for the run to come. A job may forbid a run that is too late.
 */
final class MissedRunFinder {
  /** The scheduler ticks once a minute, and Hermes allows itself two more. */
  private static final Duration GRACE = Duration.ofMinutes(3);

  /** A run is assumed to last this long when only its end is known. */
  private static final Duration ASSUMED_RUN_TIME = Duration.ofHours(1);

  private static final Duration RAISED_FOR = Duration.ofDays(1);
  private static final Duration LISTED_FOR = Duration.ofDays(7);

  private final CronJob job;
  private final JobScheduleHistory note;
  private final Instant now;
  private final List<Timetable> timetables;
  private final List<Instant> missed = new ArrayList<>();
  private Status status = Status.NONE_MISSED;
  private String caveat = "";

  /** A time in which no run of the job was going. */
  private record Gap(Instant from, Instant to) {}

  private MissedRunFinder(CronJob job, JobScheduleHistory note, Instant now) {
    this.job = job;
    this.note = note;
    this.now = now;
    timetables = timetables();
  }

  static JobReport of(CronJob job, JobScheduleHistory note, Instant now) {
    if (job.state() != CronJob.State.ACTIVE) {
      return new JobReport(job, Status.NONE_MISSED, List.of(), "");
    }
    var finder = new MissedRunFinder(job, note, now);
    finder.findSkipped();
    finder.findOverdue();
    List<Instant> missed = finder.missed.stream().limit(MAX_MISSES).toList();
    return new JobReport(job, finder.status, missed, finder.caveat);
  }

  private void findSkipped() {
    if (job.schedule() instanceof Schedule.Once) {
      return;
    }
    if (timetables.isEmpty()) {
      caveat =
          "Wakeline cannot work out this schedule, so it notices a missed run only when the next one is overdue.";
      return;
    }
    List<JobRun> runs = job.runs();
    if (job.recordsLost() && (runs.isEmpty() || isListed(runs.getFirst().start()))) {
      caveat = "Wakeline has no full record of this job's earlier runs, so they are not checked.";
    }
    List<Gap> gaps = gaps();
    // A gap from before the first check may be an older schedule's, unless runs followed this one.
    boolean followsSchedule = gaps.size() == 1 && !job.running() && lastRunFits();
    OffsetDateTime created = job.createdAt();
    if (created != null && !job.recordsLost() && !runs.isEmpty()) {
      var first = new Gap(created.toInstant(), runs.getFirst().start());
      if (isListed(first.to())) {
        count(first, punctual(first));
      }
    }
    for (Gap gap : gaps) {
      followsSchedule = followsSchedule || (gap.to().isBefore(now) && punctual(gap));
      if (isListed(gap.to()) || gap.equals(gaps.getLast())) {
        count(gap, followsSchedule);
      }
    }
  }

  private boolean isListed(Instant time) {
    return time.isAfter(now.minus(LISTED_FOR));
  }

  private void count(Gap gap, boolean followsSchedule) {
    List<Instant> skipped = fewest(timetable -> skipped(timetable, gap, note.excusedUntil()));
    if (!followsSchedule && !skipped.isEmpty() && !skipped.getFirst().isAfter(note.knownSince())) {
      caveat =
          "The job's earlier runs do not fit this schedule, which may be new, so Wakeline does not check them.";
      skipped = fewest(timetable -> skipped(timetable, gap, note.knownSince()));
    }
    if (!skipped.isEmpty()) {
      missed.addAll(skipped);
      status = gap.to().isAfter(now.minus(RAISED_FOR)) ? Status.SKIPPED : Status.RECOVERED;
      caveat =
          "Whether it was skipped, or paused or edited at the time, is unknown: Hermes keeps no record of that.";
    }
  }

  private Stream<Instant> skipped(Timetable timetable, Gap gap, Instant after) {
    Instant lateBefore = earlier(gap.to(), now).minus(GRACE);
    return timetable
        .between(start(gap.from(), after), lateBefore)
        .filter(
            due ->
                timetable.between(due, gap.to()).findAny().isPresent() || isTooLate(gap.to(), due))
        .filter(due -> !timetable.isNearClockChange(due));
  }

  /** Hermes would have skipped the due time by then, so such a run was started by hand. */
  private boolean isTooLate(Instant start, Instant due) {
    return job.schedule() instanceof Schedule.Cron cron
        && cron.lateLimit().filter(it -> due.plus(it).plus(GRACE).isBefore(start)).isPresent();
  }

  /** The next date comes from the scheduler itself, so no zone and no history is needed for it. */
  private void findOverdue() {
    Instant next = job.nextRunAt();
    if (next == null) {
      caveat =
          job.running() ? caveat : "Hermes gives no next date for this job, so it may never run.";
      return;
    }
    Instant lateBefore = now.minus(GRACE);
    // Only a repeating job's date moves on while it runs.
    boolean taken = job.running() && job.schedule() instanceof Schedule.Once;
    if (!taken && next.isBefore(lateBefore) && note.excusedUntil().isBefore(lateBefore)) {
      caveat = missed.isEmpty() ? "" : caveat;
      status = Status.OVERDUE;
      missed.add(next);
      missed.addAll(
          fewest(timetable -> timetable.between(start(next, note.excusedUntil()), lateBefore)));
    }
  }

  private List<Gap> gaps() {
    List<Gap> gaps = new ArrayList<>();
    List<JobRun> runs = job.runs();
    for (int i = 1; i < runs.size(); i++) {
      JobRun before = runs.get(i - 1);
      gaps.add(
          new Gap(Objects.requireNonNullElse(before.end(), before.start()), runs.get(i).start()));
    }
    Instant next = job.nextRunAt();
    if (next != null && !job.running()) {
      Stream.concat(
              job.clockReading().map(OffsetDateTime::toInstant).stream(),
              runs.stream().map(JobRun::end).filter(Objects::nonNull))
          .max(Instant::compareTo)
          .ifPresent(idleSince -> gaps.add(new Gap(idleSince, next)));
    }
    return gaps;
  }

  /** Returns whether the run that ended the gap began at the first due time in it. */
  private boolean punctual(Gap gap) {
    return timetables.stream()
        .flatMap(timetable -> timetable.between(gap.from(), gap.to()).limit(1))
        .anyMatch(due -> due.plus(GRACE).isAfter(gap.to()));
  }

  /**
   * Without two runs to compare, it is enough that the last fell on a due time, or that none ran.
   */
  private boolean lastRunFits() {
    OffsetDateTime end = job.lastRunAt();
    if (end == null || job.schedule() instanceof Schedule.Every) {
      return true;
    }
    Instant from =
        job.runs().isEmpty()
            ? end.toInstant().minus(ASSUMED_RUN_TIME)
            : job.runs().getLast().start().minus(GRACE);
    return timetables.stream().anyMatch(each -> each.between(from, end.toInstant()).count() > 0);
  }

  /** A run is missed only if it is missed in every zone that the server may be in. */
  private List<Instant> fewest(Function<Timetable, Stream<Instant>> times) {
    return timetables.stream()
        .map(timetable -> times.apply(timetable).limit(MAX_MISSES).toList())
        .min(comparingInt(List::size))
        .orElse(List.of());
  }

  private List<Timetable> timetables() {
    return switch (job.schedule()) {
      case Schedule.Cron cron ->
          CronExpression.parse(cron.expression()).stream()
              .flatMap(expression -> zones().map(zone -> Timetable.of(expression, zone)))
              .toList();
      case Schedule.Every(Duration interval) ->
          zones().map(zone -> Timetable.every(interval, zone)).toList();
      case Schedule.Once _, Schedule.Other _ -> List.of();
    };
  }

  private Stream<ZoneId> zones() {
    if (job.schedule() instanceof Schedule.Cron cron && cron.zone().isPresent()) {
      return cron.zone().stream();
    }
    Optional<OffsetDateTime> reading = job.clockReading();
    return reading.stream()
        .flatMap(
            time -> {
              Instant from = time.toInstant();
              from = job.runs().isEmpty() ? from : earlier(from, job.runs().getFirst().start());
              return ZoneCandidates.matching(time, from.minus(RAISED_FOR), now.plus(RAISED_FOR))
                  .stream();
            });
  }

  /** Returns where to count from, so as to leave out the times up to {@code after}. */
  private Instant start(Instant from, Instant after) {
    if (!after.isAfter(from)) {
      return from;
    }
    return job.schedule() instanceof Schedule.Every(Duration interval)
        ? from.plus(interval.multipliedBy(Duration.between(from, after).dividedBy(interval)))
        : after;
  }

  private static Instant earlier(Instant a, Instant b) {
    return a.isBefore(b) ? a : b;
  }
}
