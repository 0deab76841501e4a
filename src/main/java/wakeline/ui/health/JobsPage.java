package wakeline.ui.health;

import static wakeline.ui.health.HealthWidgets.across;
import static wakeline.ui.health.HealthWidgets.badge;
import static wakeline.ui.health.HealthWidgets.details;
import static wakeline.ui.health.HealthWidgets.row;
import static wakeline.ui.health.HealthWidgets.rowList;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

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
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** Lists the scheduled jobs and their missed runs. */
final class JobsPage extends VBox {

  JobsPage(ObservableValue<CronReport> report, Consumer<String> dismiss) {
    Node none =
        emptyState(Feather.CALENDAR, "No scheduled jobs", "Ask Hermes in a chat to schedule one.");
    getChildren()
        .addAll(
            banner(report.map(JobsPage::notice)),
            shownWhen(report.map(it -> notice(it) == null && it.jobs().isEmpty()), none),
            rowList(report.map(JobRow::of), JobRow::id, job -> job(job, dismiss)));
  }

  private static @Nullable Notice notice(CronReport report) {
    Instant seenAt = report.seenAt();
    if (report.error().isEmpty()) {
      if (seenAt == null) {
        return Notice.info("Reading the jobs.");
      }
      return report.schedulerIsDown() && !report.jobs().isEmpty()
          ? Notice.warn("The scheduler is down, so no job runs. Overview shows why.")
          : null;
    }
    String asOf = seenAt == null ? "" : " This is how they stood on " + TimeText.date(seenAt) + ".";
    return new Notice(
        report.offered() ? Tone.BAD : Tone.INFO,
        "The jobs cannot be read. " + report.error() + asOf);
  }

  private static Node job(ObservableValue<JobRow> job, Consumer<String> dismiss) {
    Button dismissal = smallButton("Dismiss", () -> dismiss.accept(job.getValue().id()));
    dismissal
        .accessibleTextProperty()
        .bind(job.map(it -> "Dismiss the missed runs of " + it.name()));
    return row(
        across(
            growing(optionalText(job.map(JobRow::name), Styles.TEXT_BOLD)),
            badge(job.map(JobRow::badge), "state")),
        styled(
            across(
                fact("Schedule", job.map(JobRow::schedule)),
                fact("Last run", job.map(JobRow::last)),
                fact("Next run", job.map(JobRow::next))),
            "top"),
        banner(job.map(JobsPage::missed), shownWhen(job.map(JobRow::dismissable), dismissal)),
        optionalText(job.map(JobRow::caveat), Styles.TEXT_MUTED, "aside"),
        details("Why the last run failed", job.map(JobRow::failure)));
  }

  private static @Nullable Notice missed(JobRow job) {
    Tone tone = job.badge().tone() == Tone.BAD ? Tone.BAD : Tone.WARN;
    return new Notice(tone, job.missed()).orNullIfEmpty();
  }

  private static Node fact(String name, ObservableValue<String> value) {
    return growing(
        styled(new VBox(text(name, Styles.TEXT_MUTED, "aside"), optionalText(value)), "fact"));
  }
}
