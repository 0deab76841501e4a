package wakeline.ui.jobs;

import static wakeline.ui.kit.Layouts.pageFooter;
import static wakeline.ui.kit.Layouts.paneHeading;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Rows.rowList;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.dismissibleBanner;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.isPresent;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.Comparator;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.health.cron.CronReport;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Interactions;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Rows;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** Lists a gateway's scheduled jobs, or shows the form for one of them. */
public final class JobsPane extends BorderPane {
  private final JobsViewModel model;
  private final ObservableValue<Boolean> inView = Interactions.isOnScreen(this);

  /** The connection's product must have jobs. */
  public JobsPane(
      Connection connection, Executor background, FxBridge bridge, Consumer<String> openChat) {
    model = new JobsViewModel(connection, background, bridge);
    inView.subscribe(model::setInView);
    ObservableValue<CronReport> report = model.report();
    Button create = button(Feather.PLUS, "New job", model::create, Styles.ACCENT);
    var page =
        new VBox(
            paneHeading("Jobs", "Tasks that Hermes runs at set times.", create),
            banner(report.map(this::notice)),
            shownWhen(
                report.map(it -> notice(it) == null && it.jobs().isEmpty()),
                emptyState(
                    Feather.CALENDAR,
                    "No scheduled jobs",
                    "A job gives Hermes the same task at set times. Its results come to the inbox.")),
            // The order is by name, so that a card never moves from under the pointer.
            rowList(
                report.map(
                    it ->
                        JobRow.of(it).stream()
                            .sorted(
                                Comparator.comparing(JobRow::name, String.CASE_INSENSITIVE_ORDER))
                            .toList()),
                JobRow::id,
                job -> new JobCard(job, model, openChat)));
    var list = new BorderPane(scrollingPage(page));
    list.setBottom(
        shownWhen(isPresent(model.notice()), pageFooter(dismissibleBanner(model.notice()))));
    setCenter(list);
    model
        .editor()
        .subscribe(
            (_, editing) -> {
              if (editing == null) {
                setCenter(list);
                create.requestFocus();
              } else {
                var editor = new JobEditor(editing);
                setCenter(editor);
                editor.focus();
              }
            });
    Rows.addStylesTo(this);
    addStylesheet(this, JobsPane.class, "jobs.css");
  }

  private @Nullable Notice notice(CronReport report) {
    Instant seenAt = report.seenAt();
    if (model.isPaused()) {
      return Notice.info("This gateway is paused. Resume it to see its jobs.");
    }
    if (report.error().isEmpty()) {
      if (seenAt == null) {
        return Notice.info("Reading the jobs.");
      }
      return report.schedulerIsDown() && !report.jobs().isEmpty()
          ? Notice.warn(
              "No job runs on schedule, because the gateway service is not running. Health shows why.")
          : null;
    }
    String asOf = seenAt == null ? "" : " This is how they stood on " + TimeText.date(seenAt) + ".";
    return new Notice(
        report.offered() ? Tone.BAD : Tone.INFO,
        "The jobs cannot be read. " + report.error() + asOf);
  }
}
