package wakeline.ui.health;

import static wakeline.ui.health.HealthWidgets.across;
import static wakeline.ui.health.HealthWidgets.line;
import static wakeline.ui.health.HealthWidgets.wide;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.cron.CronReport;
import wakeline.ui.kit.KeyedNodeList;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The scheduled jobs, with the runs that never happened. */
final class JobsPage extends VBox {

  JobsPage(ObservableValue<CronReport> report, Consumer<String> dismiss) {
    Node none =
        Widgets.emptyState(
            Feather.CALENDAR, "No scheduled jobs", "Ask Hermes in a chat to schedule one.");
    getChildren()
        .addAll(
            Widgets.banner(report.map(JobsPage::notice)),
            shownWhen(report.map(it -> notice(it) == null && it.jobs().isEmpty()), none),
            KeyedNodeList.bind(
                HealthWidgets.list(),
                report.map(JobRow::of),
                JobRow::id,
                job -> job(job, dismiss)));
  }

  private static @Nullable Notice notice(CronReport report) {
    Instant seenAt = report.seenAt();
    if (report.error().isEmpty()) {
      if (seenAt == null) {
        return new Notice(Tone.INFO, "Reading the jobs.");
      }
      return report.schedulerIsDown() && !report.jobs().isEmpty()
          ? new Notice(Tone.WARN, "The scheduler is down, so no job runs. Overview shows why.")
          : null;
    }
    String asOf = seenAt == null ? "" : " This is how they stood on " + TimeText.date(seenAt) + ".";
    return new Notice(
        report.offered() ? Tone.BAD : Tone.INFO,
        "The jobs cannot be read. " + report.error() + asOf);
  }

  private static Node job(ObservableValue<JobRow> job, Consumer<String> dismiss) {
    Button dismissal =
        Widgets.button("Dismiss", () -> dismiss.accept(job.getValue().id()), Styles.SMALL);
    dismissal
        .accessibleTextProperty()
        .bind(job.map(it -> "Dismiss the missed runs of " + it.name()));
    return HealthWidgets.row(
        across(
            wide(line(job.map(JobRow::name), Styles.TEXT_BOLD)),
            HealthWidgets.badge(job.map(JobRow::badge), "state")),
        styled(
            across(
                fact("Schedule", job.map(JobRow::schedule)),
                fact("Last run", job.map(JobRow::last)),
                fact("Next run", job.map(JobRow::next))),
            "top"),
        Widgets.banner(
            job.map(JobsPage::missed), shownWhen(job.map(JobRow::dismissable), dismissal)),
        line(job.map(JobRow::doubt), Styles.TEXT_MUTED, "aside"),
        HealthWidgets.details("Why the last run failed", job.map(JobRow::failure)));
  }

  private static @Nullable Notice missed(JobRow job) {
    Tone tone = job.badge().tone() == Tone.BAD ? Tone.BAD : Tone.WARN;
    return job.missed().isEmpty() ? null : new Notice(tone, job.missed());
  }

  private static Node fact(String name, ObservableValue<String> value) {
    return wide(
        styled(new VBox(Widgets.text(name, Styles.TEXT_MUTED, "aside"), line(value)), "fact"));
  }
}
