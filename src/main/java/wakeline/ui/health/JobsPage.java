package wakeline.ui.health;

import static wakeline.ui.health.Pieces.across;
import static wakeline.ui.health.Pieces.line;
import static wakeline.ui.health.Pieces.wide;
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
import wakeline.ui.kit.Notice;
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
            Keyed.children(
                Pieces.list(), report.map(JobLine::of), JobLine::id, job -> job(job, dismiss)));
  }

  private static @Nullable Notice notice(CronReport report) {
    Instant seenAt = report.seenAt();
    if (report.problem().isEmpty()) {
      if (seenAt == null) {
        return new Notice(Tone.INFO, "Reading the jobs.");
      }
      return report.schedulerIsDown() && !report.jobs().isEmpty()
          ? new Notice(Tone.WARN, "The scheduler is down, so no job runs. Overview shows why.")
          : null;
    }
    String asOf = seenAt == null ? "" : " This is how they stood on " + Times.date(seenAt) + ".";
    return new Notice(
        report.offered() ? Tone.BAD : Tone.INFO,
        "The jobs cannot be read. " + report.problem() + asOf);
  }

  private static Node job(ObservableValue<JobLine> job, Consumer<String> dismiss) {
    Button dismissal =
        Widgets.button("Dismiss", () -> dismiss.accept(job.getValue().id()), Styles.SMALL);
    dismissal
        .accessibleTextProperty()
        .bind(job.map(it -> "Dismiss the missed runs of " + it.name()));
    return Pieces.row(
        across(
            wide(line(job.map(JobLine::name), Styles.TEXT_BOLD)),
            Pieces.badge(job.map(JobLine::badge), "state")),
        styled(
            across(
                fact("Schedule", job.map(JobLine::schedule)),
                fact("Last run", job.map(JobLine::last)),
                fact("Next run", job.map(JobLine::next))),
            "top"),
        Widgets.banner(
            job.map(JobsPage::missed), shownWhen(job.map(JobLine::dismissable), dismissal)),
        line(job.map(JobLine::doubt), Styles.TEXT_MUTED, "aside"),
        Pieces.details("Why the last run failed", job.map(JobLine::failure)));
  }

  private static @Nullable Notice missed(JobLine job) {
    Tone tone = job.badge().tone() == Tone.BAD ? Tone.BAD : Tone.WARN;
    return job.missed().isEmpty() ? null : new Notice(tone, job.missed());
  }

  private static Node fact(String name, ObservableValue<String> value) {
    return wide(
        styled(new VBox(Widgets.text(name, Styles.TEXT_MUTED, "aside"), line(value)), "fact"));
  }
}
