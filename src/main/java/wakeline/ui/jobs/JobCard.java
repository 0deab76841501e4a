package wakeline.ui.jobs;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Rows.details;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.health.cron.CronJob;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Tone;

/** Shows one job, with what can be done to it. */
final class JobCard extends VBox {
  private static final int MAX_PROMPT_LENGTH = 240;

  private final ObservableValue<JobRow> job;
  private final JobsViewModel model;
  private final ObjectProperty<Question> question = new SimpleObjectProperty<>(Question.NONE);

  private record Question(String text, String answer, Consumer<JobRow> action) {
    static final Question NONE = new Question("", "", _ -> {});
  }

  JobCard(ObservableValue<JobRow> job, JobsViewModel model, Consumer<String> openChat) {
    this.job = job;
    this.model = model;
    Button dismissal = action("Dismiss", "Dismiss the missed runs of ", model::dismissMissedRuns);
    styled(this, "row")
        .getChildren()
        .addAll(
            across(
                growing(optionalText(job.map(JobRow::name), Styles.TEXT_BOLD)),
                badge(job.map(JobRow::badge), "state")),
            optionalText(job.map(it -> Texts.excerpt(it.prompt(), MAX_PROMPT_LENGTH))),
            styled(
                across(
                    fact("Schedule", job.map(JobRow::schedule)),
                    fact("Last run", job.map(JobRow::last)),
                    fact("Next run", job.map(JobRow::next)),
                    fact("Then", job.map(it -> it.later().isEmpty() ? "–" : it.later()))),
                "top"),
            banner(job.map(JobCard::missed), shownWhen(job.map(JobRow::dismissable), dismissal)),
            optionalText(job.map(JobRow::caveat), Styles.TEXT_MUTED, "aside"),
            details("Why the last run failed", job.map(JobRow::failure)),
            new PastRunsView(job, model, openChat),
            actions(),
            questionBanner());
  }

  private Node actions() {
    ObservableValue<Boolean> busy = model.isBusy(job.getValue().id());
    HBox buttons =
        actionRow(
            inState(CronJob.State.ACTIVE, action("Run now", "Run now: ", this::run)),
            inState(
                CronJob.State.ACTIVE, action("Pause", "Pause ", it -> model.setPaused(it, true))),
            inState(
                CronJob.State.PAUSED,
                action("Resume", "Resume ", it -> model.setPaused(it, false))),
            shownWhen(
                job.map(it -> it.state() != CronJob.State.FINISHED),
                action("Edit", "Edit ", model::edit)),
            action(
                "Delete…",
                "Delete ",
                _ ->
                    question.set(
                        new Question(
                            "Delete this job for good? The chats of its past runs stay.",
                            "Delete job",
                            model::delete))));
    return actionRow(
        disabledWhen(busy, singleClicksOnly(buttons)),
        shownWhen(busy, help("Waiting for the gateway…")));
  }

  private void run(JobRow row) {
    if (row.runsOnce()) {
      question.set(
          new Question(
              "This job runs only once, so it will not run again at its set time.",
              "Run it now",
              model::run));
    } else {
      model.run(row);
    }
  }

  private Node questionBanner() {
    Button yes = styled(smallButton("", this::confirm), Styles.DANGER);
    yes.textProperty().bind(question.map(Question::answer));
    return banner(
        question.map(it -> Notice.warn(it.text()).orNullIfEmpty()),
        yes,
        smallButton("Cancel", () -> question.set(Question.NONE)));
  }

  private void confirm() {
    Question asked = question.get();
    question.set(Question.NONE);
    asked.action().accept(job.getValue());
  }

  private Node inState(CronJob.State state, Button button) {
    return shownWhen(job.map(it -> it.state() == state), button);
  }

  /** A screen reader needs the job's name, since every card has the same buttons. */
  private Button action(String label, String spokenPrefix, Consumer<JobRow> action) {
    Button button = smallButton(label, () -> action.accept(job.getValue()));
    button.accessibleTextProperty().bind(job.map(it -> spokenPrefix + it.name()));
    return button;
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
