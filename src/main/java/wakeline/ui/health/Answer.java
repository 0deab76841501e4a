package wakeline.ui.health;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** The answer to one of the three questions that the overview opens with. */
record Answer(String question, Badge badge, String text) {
  private static final String TO_DO = "Must I do anything?";

  /** Returns nothing until the first check has ended. */
  static List<Answer> of(HealthSnapshot snapshot) {
    return snapshot
        .report()
        .map(it -> List.of(chat(it, snapshot), service(it, snapshot), toDo(it, snapshot)))
        .orElse(List.of());
  }

  /** For a product without chat, the question is only about the connection. */
  private static Answer chat(HealthReport report, HealthSnapshot snapshot) {
    ComponentStatus link = report.status(Component.LINK);
    ComponentStatus chat = report.status(Component.CHAT_BACKEND);
    String question = chat.absent() ? "Am I connected?" : "Does chat work?";
    if (link.isBlind()) {
      return new Answer(
          question, new Badge("Not connected", Feather.WIFI_OFF, Tone.BAD), link.summary());
    }
    ComponentStatus status = chat.absent() || link.level() == HealthLevel.STARTING ? link : chat;
    Badge badge = snapshot.badge(status.level());
    return new Answer(
        question, badge.tone() == Tone.GOOD ? named(badge, "Yes") : badge, status.summary());
  }

  private static Answer service(HealthReport report, HealthSnapshot snapshot) {
    String question = "Do my bots and jobs run?";
    ComponentStatus service = report.gateway();
    ComponentStatus jobs = report.status(Component.SCHEDULER);
    if (service.level() != HealthLevel.RUNNING) {
      // A chat server may run the jobs by itself.
      boolean jobsRun = !jobs.absent() && !jobs.level().isWorseThan(HealthLevel.DEGRADED);
      return new Answer(
          question,
          report.process().neverStarted()
              ? HealthBadges.NOT_SET_UP
              : withDuration(service.level(), report, snapshot),
          service.summary()
              + (service.level() == HealthLevel.STOPPED && jobsRun ? " " + jobs.summary() : ""));
    }
    Optional<ComponentStatus> trouble = troubledPart(report);
    if (trouble.isPresent()) {
      ComponentStatus part = trouble.get();
      boolean failing = !part.isBlind() && part.level() != HealthLevel.STARTING;
      return new Answer(
          question,
          snapshot.badge(failing ? HealthLevel.DEGRADED : part.level()),
          (part.isBlind() ? part.component().title() + ": " : "") + part.summary());
    }
    return new Answer(
        question,
        withDuration(HealthLevel.RUNNING, report, snapshot),
        Stream.of(service, report.status(Component.PLATFORMS), jobs)
            .filter(it -> !it.absent())
            .map(ComponentStatus::summary)
            .collect(Collectors.joining(" ")));
  }

  /** Returns the worst of what depends on the gateway service, unless all of it is well. */
  static Optional<ComponentStatus> troubledPart(HealthReport report) {
    return Stream.of(Component.PLATFORMS, Component.SCHEDULER, Component.MEMORY)
        .map(report::status)
        .filter(it -> !it.absent() && it.level() != HealthLevel.RUNNING)
        .max(Comparator.comparing(ComponentStatus::level));
  }

  static Answer toDo(HealthReport report, HealthSnapshot snapshot) {
    ComponentStatus link = report.status(Component.LINK);
    ComponentStatus service = report.gateway();
    // What cannot be read while the connection is down has that one cause.
    List<Alarm> alarms =
        snapshot.alarms().stream()
            .filter(it -> !link.isBlind() || it.level() != HealthLevel.UNKNOWN)
            .toList();
    boolean stoppedQuietly = service.level() == HealthLevel.STOPPED && alarms.isEmpty();
    String reconnect = (link.advice() + (stoppedQuietly ? " " + service.advice() : "")).strip();
    List<String> steps =
        Stream.concat(
                Stream.of(reconnect).filter(_ -> link.isBlind()), alarms.stream().map(Answer::step))
            .distinct()
            .toList();
    if (!steps.isEmpty()) {
      boolean mild =
          !link.isBlind() && alarms.stream().allMatch(it -> it.level() == HealthLevel.DEGRADED);
      return toDo("Yes", mild ? Tone.WARN : Tone.BAD, String.join("\n", steps));
    }
    Optional<ComponentStatus> blind =
        report.statuses().stream().filter(ComponentStatus::isBlind).findFirst();
    if (blind.isPresent()) {
      return toDo("Maybe", Tone.WARN, (blind.get().summary() + " " + blind.get().advice()).strip());
    }
    if (snapshot.isOverdue()) {
      return toDo("Not known yet", Tone.INFO, "The newest check has not finished. Wait a moment.");
    }
    if (service.level() == HealthLevel.STOPPED && snapshot.waitingJobs() > 0) {
      String jobs = Texts.count(snapshot.waitingJobs(), "scheduled job");
      return toDo("Yes", Tone.WARN, "You have " + jobs + " that will not run. " + service.advice());
    }
    if (service.level() == HealthLevel.STOPPED) {
      return toDo(
          "Only for bots and jobs",
          report.process().neverStarted() ? Tone.GOOD : Tone.INFO,
          service.advice());
    }
    if (report.level() != HealthLevel.RUNNING) {
      return toDo("Wait", Tone.INFO, "This should pass by itself. Wakeline tells you if it fails.");
    }
    return toDo(
        "No",
        Tone.GOOD,
        Incident.of(snapshot).isEmpty()
            ? "Nothing needs your attention."
            : "Nothing is wrong now. The gateway service did fail in the last 7 days, as listed below.");
  }

  private static Answer toDo(String answer, Tone tone, String text) {
    return new Answer(TO_DO, new Badge(answer, tone.icon(), tone), text);
  }

  private static String step(Alarm alarm) {
    return alarm.title()
        + ". "
        + (alarm.advice().isEmpty() ? "See the details below, and the Logs page." : alarm.advice());
  }

  /** A live process reports only its start, which does not say when it became unhealthy. */
  private static Badge withDuration(
      HealthLevel level, HealthReport report, HealthSnapshot snapshot) {
    Badge badge = snapshot.badge(level);
    return report
        .process()
        .since()
        .map(since -> TimeText.duration(Duration.between(since, snapshot.serverNow())))
        .map(
            time ->
                switch (level) {
                  case RUNNING, STARTING, STOPPED, RESTARTING -> " for " + time;
                  case CRASHED, WATCHDOG_KILLED, MISCONFIGURED -> ", down for " + time;
                  case DEGRADED, WEDGED, UNKNOWN -> "";
                })
        .map(suffix -> named(badge, badge.text() + suffix))
        .orElse(badge);
  }

  private static Badge named(Badge badge, String text) {
    return new Badge(text, badge.icon(), badge.tone());
  }
}
