package wakeline.ui.health;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.health.HealthMonitor;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.TimeText;

/**
 * The status of one component, as the overview shows it.
 *
 * @param age the age of its most important evidence, or empty
 * @param needsAttention whether its evidence starts unfolded
 */
record ComponentRow(
    Component component,
    Badge badge,
    String summary,
    String age,
    String advice,
    List<EvidenceRow> evidence,
    boolean needsAttention) {

  record EvidenceRow(String source, String text, String age) {}

  /** Returns the components that cannot be observed first, and the others in a fixed order. */
  static List<ComponentRow> of(HealthSnapshot snapshot) {
    return snapshot.check().map(check -> of(check, snapshot)).orElse(List.of());
  }

  private static List<ComponentRow> of(HealthMonitor.TimedReport check, HealthSnapshot snapshot) {
    Duration sinceCheck = Duration.between(check.at(), snapshot.now());
    return check.report().statuses().stream()
        .sorted(Comparator.comparing(row -> !row.isBlind()))
        .map(row -> of(row, snapshot, sinceCheck))
        .toList();
  }

  private static ComponentRow of(
      ComponentStatus row, HealthSnapshot snapshot, Duration sinceCheck) {
    boolean notSetUp = snapshot.hasNoService() && row.level() == HealthLevel.STOPPED;
    Badge badge = notSetUp ? HealthBadges.NOT_SET_UP : snapshot.badge(row.level());
    if (row.level() == HealthLevel.RUNNING
        && (row.component() == Component.LINK || row.component() == Component.MEMORY)) {
      badge = new Badge("Fine", badge.icon(), badge.tone());
    }
    return new ComponentRow(
        row.component(),
        row.absent() ? Badge.neutral("Not reported", Feather.MINUS_CIRCLE) : badge,
        row.summary(),
        age(row.age(), sinceCheck),
        row.advice(),
        row.evidence().stream().map(evidence -> evidenceRow(evidence, sinceCheck)).toList(),
        !row.absent() && !notSetUp && row.level().isWorseThan(HealthLevel.STARTING));
  }

  private static EvidenceRow evidenceRow(Evidence evidence, Duration sinceCheck) {
    return new EvidenceRow(evidence.source(), evidence.text(), age(evidence.age(), sinceCheck));
  }

  private static String age(Optional<Duration> atCheck, Duration sinceCheck) {
    return atCheck.map(age -> TimeText.duration(age.plus(sinceCheck)) + " ago").orElse("");
  }
}
