package wakeline.ui.jobs;

import static wakeline.ui.kit.Layouts.fold;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.job.PastRun;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.TimeText;

/** A fold with a job's latest runs and those that it missed. They are fetched while it is open. */
final class PastRunsView extends VBox {
  private static final int MAX_MISSED = 10;
  private static final int MAX_TEXT_LENGTH = 300;

  private final ObservableValue<JobRow> job;
  private final JobsViewModel model;
  private final Consumer<String> openChat;
  private final ObjectProperty<List<PastRun>> runs = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  PastRunsView(ObservableValue<JobRow> job, JobsViewModel model, Consumer<String> openChat) {
    this.job = job;
    this.model = model;
    this.openChat = openChat;
    VBox list = ChildLists.bind(styled(new VBox(), "past-runs"), runs, this::line);
    TitledPane fold = styled(fold("Past runs", new VBox(banner(notice), list)), "fold");
    fold.expandedProperty()
        .flatMap(open -> job.map(it -> open ? it.lastRunAt() : null))
        .subscribe(
            (_, lastRunAt) -> {
              if (lastRunAt != null) {
                load();
              }
            });
    getChildren().add(fold);
  }

  private void load() {
    String id = job.getValue().id();
    notice.set(Notice.info("Reading the runs…"));
    model.request(
        jobs -> jobs.runs(id),
        found -> {
          runs.set(withMissed(found, job.getValue().missedAt()));
          notice.set(
              runs.get().isEmpty()
                  ? Notice.info("The gateway has no run of this job on record.")
                  : null);
        },
        notice::set);
  }

  private static List<PastRun> withMissed(List<PastRun> runs, List<Instant> missedAt) {
    Stream<PastRun> missed =
        missedAt.reversed().stream()
            .limit(MAX_MISSED)
            .map(at -> new PastRun(at, PastRun.Outcome.MISSED, "", ""));
    return Stream.concat(runs.stream(), missed)
        .sorted(Comparator.comparing(PastRun::at).reversed())
        .toList();
  }

  private Node line(PastRun run) {
    Label result =
        switch (run.outcome()) {
          case RESULT -> text(Texts.excerpt(run.text(), MAX_TEXT_LENGTH));
          case FAILED ->
              text(Texts.excerpt("The run failed. " + run.text(), MAX_TEXT_LENGTH), Styles.DANGER);
          case NOTHING_TO_REPORT -> text("The run had nothing to report.", Styles.TEXT_MUTED);
          case NO_RESULT ->
              text("The run has no result: it failed, or is still running.", Styles.WARNING);
          case MISSED -> text("This run never happened.", Styles.DANGER);
        };
    String date = TimeText.date(run.at());
    HBox line =
        styled(
            across(unshrinkable(label(date, Styles.TEXT_MUTED, "date")), growing(result)), "top");
    if (!run.chatId().isEmpty()) {
      Button open = smallButton("Open", () -> openChat.accept(run.chatId()));
      open.setAccessibleText("Open the run of " + date);
      line.getChildren().add(open);
    }
    return line;
  }
}
