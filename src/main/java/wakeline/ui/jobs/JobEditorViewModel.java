package wakeline.ui.jobs;

import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableSet;
import org.jspecify.annotations.Nullable;
import wakeline.health.cron.Schedule;
import wakeline.io.Errors;
import wakeline.job.DeliveryTarget;
import wakeline.job.JobDraft;
import wakeline.job.JobService;
import wakeline.job.ScheduleForm;
import wakeline.job.StoredJob;
import wakeline.ui.kit.Notice;

/** Holds a job that is being created or edited. */
final class JobEditorViewModel {
  final StringProperty name = new SimpleStringProperty("");
  final StringProperty prompt = new SimpleStringProperty("");
  final ObjectProperty<ScheduleForm.Kind> kind = new SimpleObjectProperty<>();
  final StringProperty scheduleText = new SimpleStringProperty("");
  final ObservableSet<DayOfWeek> days =
      FXCollections.observableSet(EnumSet.noneOf(DayOfWeek.class));
  final ObjectProperty<DeliveryTarget> delivery =
      new SimpleObjectProperty<>(DeliveryTarget.NOWHERE);
  final ObservableList<DeliveryTarget> deliveryTargets =
      FXCollections.observableArrayList(DeliveryTarget.NOWHERE);
  final BooleanProperty saving = new SimpleBooleanProperty();
  final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  final ObservableValue<SchedulePreview> preview;

  private final JobsViewModel jobs;
  private final Optional<StoredJob> original;
  private final ScheduleForm originalForm;
  private final JobService.NewJob newJob;

  JobEditorViewModel(JobsViewModel jobs, Optional<StoredJob> original) {
    this.jobs = jobs;
    this.original = original;
    newJob = jobs.newJob();
    originalForm =
        original
            .map(it -> ScheduleForm.of(it.draft().schedule(), now().getZone()))
            .orElseGet(() -> example(ScheduleForm.Kind.DAILY));
    original.map(StoredJob::draft).ifPresent(this::show);
    days.addAll(originalForm.days());
    kind.set(originalForm.kind());
    kind.subscribe(
        now -> scheduleText.set((now == originalForm.kind() ? originalForm : example(now)).text()));
    preview = Bindings.createObjectBinding(this::createPreview, kind, scheduleText, days);
    // Without the list, the choices are the inbox and what the job has already.
    jobs.request(JobService::deliveryTargets, this::offer, _ -> {});
  }

  private void show(JobDraft draft) {
    name.set(draft.name());
    prompt.set(draft.prompt());
    if (!draft.delivery().equals(DeliveryTarget.NOWHERE.id())) {
      deliveryTargets.add(
          new DeliveryTarget(draft.delivery(), ("As before: " + draft.delivery()).strip()));
      delivery.set(deliveryTargets.getLast());
    }
  }

  private void offer(List<DeliveryTarget> targets) {
    deliveryTargets.addAll(
        targets.stream()
            .filter(
                it -> deliveryTargets.stream().map(DeliveryTarget::id).noneMatch(it.id()::equals))
            .toList());
  }

  boolean isNew() {
    return original.isEmpty();
  }

  void cancel() {
    jobs.closeEditor(null);
  }

  void save() {
    if (saving.get()) {
      return;
    }
    JobDraft draft;
    try {
      draft =
          new JobDraft(name.get().strip(), prompt.get().strip(), schedule(), delivery.get().id());
    } catch (IllegalArgumentException e) {
      notice.set(Notice.bad(Errors.message(e)));
      return;
    }
    // An existing job may run only a script or a skill.
    if (draft.prompt().isEmpty() && isNew()) {
      notice.set(Notice.bad("Write what Hermes should do."));
      return;
    }
    notice.set(null);
    saving.set(true);
    jobs.request(
        service -> send(service, draft),
        jobs::closeEditor,
        failure -> {
          saving.set(false);
          notice.set(failure);
        });
  }

  private Notice send(JobService service, JobDraft draft) throws IOException {
    if (original.isPresent()) {
      service.update(original.get().id(), original.get().draft(), draft);
      return Notice.good("The job is saved.");
    }
    return switch (newJob.save(draft)) {
      case CREATED -> Notice.good("The job is created.");
      case CREATED_EARLIER ->
          Notice.info("Your earlier try had created the job, so it was not created again.");
    };
  }

  /** A schedule that was not touched stays exactly as the gateway has it. */
  private Schedule schedule() {
    var form = new ScheduleForm(kind.get(), scheduleText.get(), Set.copyOf(days));
    return original
        .filter(_ -> form.equals(originalForm))
        .map(it -> it.draft().schedule())
        .orElseGet(() -> form.parse(now()));
  }

  private SchedulePreview createPreview() {
    try {
      return SchedulePreview.of(schedule(), now(), gatewayZone());
    } catch (IllegalArgumentException e) {
      return new SchedulePreview(List.of(), Errors.message(e));
    }
  }

  private Optional<ZoneId> gatewayZone() {
    return original
        .flatMap(
            it ->
                it.job().schedule() instanceof Schedule.Cron cron
                    ? cron.zone()
                    : Optional.<ZoneId>empty())
        .or(
            () ->
                jobs.report().getValue().jobs().stream()
                    .flatMap(it -> it.job().clockReading().stream())
                    .max(OffsetDateTime.timeLineOrder())
                    .map(OffsetDateTime::getOffset));
  }

  private static ScheduleForm example(ScheduleForm.Kind kind) {
    Schedule schedule =
        switch (kind) {
          case DAILY -> new Schedule.Cron("0 9 * * *");
          case INTERVAL -> new Schedule.Every(Duration.ofHours(1));
          case ONCE ->
              new Schedule.Once(
                  Optional.of(now().plusDays(1).withHour(9).withMinute(0).toInstant()));
          case CRON -> new Schedule.Cron("0 9 1 * *");
        };
    return ScheduleForm.of(schedule, now().getZone());
  }

  private static ZonedDateTime now() {
    return ZonedDateTime.now(ZoneId.systemDefault());
  }
}
