package wakeline.ui.health;

import java.time.Duration;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.ui.kit.Tone;

/** The overall verdict, with how long it has stood and why. */
record Headline(Badge badge, String sentence) {

  static Headline of(Sight sight) {
    return sight
        .report()
        .map(report -> of(report, sight))
        .orElse(
            new Headline(Badge.plain("Looking", Feather.EYE), "Reading the gateway's evidence."));
  }

  private static Headline of(Report report, Sight sight) {
    Verdict verdict = report.verdict();
    Badge badge = sight.badge(verdict);
    String length =
        report
            .life()
            .since()
            .map(since -> length(verdict, Duration.between(since, sight.serverNow())))
            .orElse("");
    Row row = report.decisive();
    String sentence =
        row.part() == Part.GATEWAY_LOOP ? row.summary() : row.part().title() + ": " + row.summary();
    // Neither state is trouble in itself, so the alarm has to say what makes it so.
    List<Alarm> raised =
        sight.alarms().stream()
            .filter(alarm -> alarm.part() == Part.GATEWAY_LOOP && alarm.verdict() == verdict)
            .filter(_ -> verdict == Verdict.STOPPED || verdict == Verdict.RESTARTING)
            .toList();
    return new Headline(
        new Badge(badge.word() + length, badge.icon(), raised.isEmpty() ? badge.tone() : Tone.BAD),
        raised.isEmpty() ? sentence : raised.getFirst().title() + ". " + sentence);
  }

  /** A living process's time is that of its start, which says nothing of when it fell ill. */
  private static String length(Verdict verdict, Duration since) {
    return switch (verdict) {
      case RUNNING, STARTING, STOPPED, RESTARTING -> " for " + Times.length(since);
      case CRASHED, WATCHDOG_KILLED, MISCONFIGURED -> ", down for " + Times.length(since);
      case DEGRADED, WEDGED, UNKNOWN -> "";
    };
  }
}
