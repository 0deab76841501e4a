package wakeline.ui.jobs;

import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import org.jspecify.annotations.Nullable;
import wakeline.connection.Connection;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronReport;
import wakeline.io.Errors;
import wakeline.job.JobService;
import wakeline.job.JobWords;
import wakeline.job.ReplyLostException;
import wakeline.link.LinkStatus;
import wakeline.loop.Cancellable;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/** Performs what the user asks of the jobs, off the FX thread, and says how it went. */
final class JobsViewModel {
  /** A blocking call to the gateway. */
  interface Call<T> {
    T call(JobService jobs) throws IOException;
  }

  private final Connection connection;
  private final CronChecker cron;
  private final JobService jobs;
  private final Executor background;
  private final FxBridge bridge;
  private final ObservableValue<CronReport> report;
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable JobEditorViewModel> editor = new SimpleObjectProperty<>();
  private final ObservableSet<String> busyIds = FXCollections.observableSet(new HashSet<>());
  private Cancellable watch = Cancellable.NONE;

  /** The notice goes with the first report that passes this test. */
  private Predicate<CronReport> outdatesNotice = _ -> false;

  JobsViewModel(Connection connection, Executor background, FxBridge bridge) {
    this.connection = connection;
    this.cron = connection.cron().orElseThrow();
    this.jobs = connection.jobs().orElseThrow();
    this.background = background;
    this.bridge = bridge;
    report = bridge.observe(cron.report());
    notice.subscribe((_, _) -> outdatesNotice = _ -> false);
    report.subscribe(
        now -> {
          if (outdatesNotice.test(now)) {
            notice.set(null);
          }
        });
  }

  ObservableValue<CronReport> report() {
    return report;
  }

  ObjectProperty<@Nullable Notice> notice() {
    return notice;
  }

  /** Holds the job that is being written, if there is one. */
  ObservableValue<@Nullable JobEditorViewModel> editor() {
    return editor;
  }

  JobService.NewJob newJob() {
    return jobs.newJob();
  }

  boolean isPaused() {
    return connection.isPaused();
  }

  ObservableValue<Boolean> isBusy(String id) {
    return Bindings.createBooleanBinding(() -> busyIds.contains(id), busyIds);
  }

  void setInView(boolean inView) {
    watch.cancel();
    watch = inView && !isPaused() ? connection.health().watch() : Cancellable.NONE;
  }

  void create() {
    notice.set(null);
    editor.set(new JobEditorViewModel(this, Optional.empty()));
  }

  /** Reads the job afresh, so that the edit starts from what the gateway has. */
  void edit(JobRow job) {
    act(
        job,
        it -> it.get(job.id()),
        _ -> false,
        stored -> editor.set(new JobEditorViewModel(this, Optional.of(stored))));
  }

  void closeEditor(@Nullable Notice outcome) {
    editor.set(null);
    notice.set(outcome);
  }

  void run(JobRow job) {
    act(
        job,
        it -> it.run(job.id()),
        job::hasRunSince,
        start -> {
          notice.set(about(job, runNotice(start)));
          if (start != JobService.RunStart.ENDED) {
            outdatesNotice = job::hasRunSince;
          }
        });
  }

  private Notice runNotice(JobService.RunStart start) {
    return start == JobService.RunStart.DUE && report.getValue().schedulerIsDown()
        ? Notice.warn("The job is due now, but will not run until the gateway service does.")
        : Notice.info(JobWords.runStart(start));
  }

  void setPaused(JobRow job, boolean paused) {
    act(
        job,
        it -> {
          it.setPaused(job.id(), paused);
          return paused ? "The job is paused." : "The job is resumed.";
        },
        later -> !job.stateIn(later).equals(Optional.of(job.state())),
        done -> notice.set(about(job, Notice.good(done))));
  }

  void delete(JobRow job) {
    act(
        job,
        it -> {
          it.delete(job.id());
          return "The job is deleted.";
        },
        later -> job.stateIn(later).isEmpty(),
        done -> notice.set(about(job, Notice.good(done))));
  }

  void dismissMissedRuns(JobRow job) {
    background.execute(
        () -> {
          cron.dismiss(job.id());
          connection.health().refresh();
        });
  }

  /** The notice of a failure goes once a report shows that the change was made after all. */
  private <T> void act(
      JobRow job, Call<T> call, Predicate<CronReport> showsChange, Consumer<T> done) {
    if (busyIds.add(job.id())) {
      notice.set(null);
      request(
          call,
          result -> {
            busyIds.remove(job.id());
            done.accept(result);
          },
          failure -> {
            busyIds.remove(job.id());
            notice.set(about(job, failure));
            outdatesNotice = showsChange;
          });
    }
  }

  /** Nothing is asked while the link is down, since that could start a server or defy a pause. */
  <T> void request(Call<T> call, Consumer<T> done, Consumer<Notice> failed) {
    if (connection.status().get().state() != LinkStatus.State.CONNECTED) {
      failed.accept(Notice.bad("The gateway is not connected, so nothing was sent."));
      return;
    }
    background.execute(
        () -> {
          try {
            bridge.onFxThread(done).accept(call.call(jobs));
          } catch (ReplyLostException e) {
            bridge
                .onFxThread(failed)
                .accept(
                    Notice.warn(
                        Errors.message(e)
                            + " You can try again: Wakeline first checks whether it already happened."));
          } catch (IOException e) {
            bridge.onFxThread(failed).accept(Notice.bad(Errors.message(e)));
          }
        });
  }

  private static Notice about(JobRow job, Notice notice) {
    return new Notice(notice.tone(), Texts.quoted(job.name()) + ": " + notice.text());
  }
}
