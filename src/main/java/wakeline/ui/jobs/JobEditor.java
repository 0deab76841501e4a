package wakeline.ui.jobs;

import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Forms.multilineInput;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.pageFooter;
import static wakeline.ui.kit.Layouts.paneHeading;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.DayOfWeek;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import wakeline.job.DeliveryTarget;
import wakeline.job.ScheduleForm;
import wakeline.ui.kit.SegmentedButtons;

/** The form that creates or edits a job. */
final class JobEditor extends BorderPane {
  private final JobEditorViewModel model;

  JobEditor(JobEditorViewModel model) {
    this.model = model;
    TextField name = input(new TextField(), "job-name", model.name, model::save);
    name.setPromptText("Optional");
    TextArea prompt = multilineInput("job-prompt", model.prompt);
    prompt.setPrefRowCount(3);
    prompt.setWrapText(true);
    var page =
        new VBox(
            paneHeading(
                model.isNew() ? "New job" : "Edit job", "Say what Hermes should do, and when."),
            card(
                across(
                    growing(field("Name", name)), field("Where the result goes", deliveryChoice())),
                field(
                    "What Hermes should do",
                    prompt,
                    help("Each run starts a new chat, which knows nothing of your other chats."))),
            card(
                new SegmentedButtons<>(
                    model.kind, List.of(ScheduleForm.Kind.values()), JobEditor::kindName),
                styled(new HBox(growing(scheduleFields()), preview()), "schedule-columns"),
                help(model.preview.map(SchedulePreview::note))));
    setCenter(disabledWhen(model.saving, scrollingPage(page)));
    Button save = button(model.isNew() ? "Create job" : "Save job", model::save, Styles.ACCENT);
    setBottom(
        pageFooter(
            banner(model.notice),
            disabledWhen(model.saving, actionRow(save, button("Cancel", model::cancel)))));
  }

  void focus() {
    // A scroll pane's content joins the scene only with its skin.
    applyCss();
    lookup("#job-name").requestFocus();
  }

  private Node deliveryChoice() {
    var choice = new ChoiceBox<>(model.deliveryTargets);
    choice.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable DeliveryTarget target) {
            return target == null ? "" : target.name();
          }

          @Override
          public DeliveryTarget fromString(String name) {
            throw new UnsupportedOperationException("A choice is not typed.");
          }
        });
    choice.valueProperty().bindBidirectional(model.delivery);
    return choice;
  }

  private VBox scheduleFields() {
    var days = styled(new FlowPane(), "actions");
    Stream.of(DayOfWeek.values()).map(this::dayBox).forEach(days.getChildren()::add);
    return styled(
        new VBox(
            field(
                model.kind.map(JobEditor::fieldName),
                input(new TextField(), "job-schedule", model.scheduleText, model::save)),
            shownWhen(model.kind.map(it -> it == ScheduleForm.Kind.DAILY), days)),
        "schedule");
  }

  private Node dayBox(DayOfWeek day) {
    var box = new CheckBox(day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH));
    box.setSelected(model.days.contains(day));
    box.selectedProperty()
        .subscribe(
            (_, selected) -> {
              if (selected) {
                model.days.add(day);
              } else {
                model.days.remove(day);
              }
            });
    return box;
  }

  private Node preview() {
    var table = hiddenWhileEmpty(styled(new HBox(), "preview"));
    model.preview.subscribe(
        preview ->
            table.getChildren().setAll(preview.columns().stream().map(JobEditor::column).toList()));
    return unshrinkable(table);
  }

  private static Node column(SchedulePreview.Column column) {
    var box = new VBox(text(column.title(), Styles.TEXT_MUTED));
    column.times().forEach(time -> box.getChildren().add(text(time)));
    return box;
  }

  private static String kindName(ScheduleForm.Kind kind) {
    return switch (kind) {
      case DAILY -> "At a time of day";
      case INTERVAL -> "At an interval";
      case ONCE -> "Once";
      case CRON -> "Cron";
    };
  }

  private static String fieldName(ScheduleForm.Kind kind) {
    return switch (kind) {
      case DAILY -> "Time, on the gateway's clock";
      case INTERVAL -> "Time from the end of one run to the next";
      case ONCE -> "Date and time, on your clock";
      case CRON -> "Cron expression, on the gateway's clock";
    };
  }
}
