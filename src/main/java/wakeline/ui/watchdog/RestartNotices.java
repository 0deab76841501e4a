package wakeline.ui.watchdog;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.health.restart.ManualRestart;
import wakeline.health.restart.RestartState;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.FxBridge;
import wakeline.watchdog.pending.PendingRestart;
import wakeline.watchdog.pending.PendingRestart.Status;
import wakeline.watchdog.pending.PendingRestartTracker;

/**
 * Shows one banner at a time for a save and the restart that it needs: the restart's progress while
 * there is any, and otherwise the {@link SaveStatus}.
 */
public final class RestartNotices {
  private final PendingRestartTracker restarts;
  private final ManualRestart restart;
  private final ObservableValue<List<PendingRestart>> pending;
  private final ObservableValue<RestartState> progress;
  private final RestartControl control;

  public RestartNotices(PendingRestartTracker restarts, ManualRestart restart, FxBridge bridge) {
    this.restarts = restarts;
    this.restart = restart;
    pending = bridge.observe(restarts.pending());
    progress = bridge.observe(restart.state());
    control = new RestartControl(restart, bridge);
  }

  Node statusLine(WatchdogViewModel model) {
    BooleanBinding undoable = model.canUndo();
    BooleanBinding unedited = model.cannotDiscard();
    // "Saved" must not stand beside an edit that is not.
    ObservableValue<Optional<SaveStatus>> status =
        Bindings.createObjectBinding(
            () ->
                SaveStatus.of(
                    model.result().getValue(),
                    undoable.get(),
                    unedited.get() ? pending.getValue() : List.of()),
            model.result(),
            undoable,
            unedited,
            pending);
    BooleanBinding showsProgress =
        Bindings.createBooleanBinding(
            () ->
                switch (progress.getValue().phase()) {
                  case IDLE -> false;
                  case ASKING -> true;
                  case CHECKING, WAITING, FAILED -> model.result().getValue() == null;
                  case DONE -> status.getValue().isEmpty();
                },
            progress,
            model.result(),
            status);

    Button close =
        closeButton(
            "Dismiss",
            () -> {
              status.getValue().ifPresent(it -> it.dismissible().forEach(restarts::dismiss));
              restart.dismiss();
              model.dismissResult();
            });
    HBox saved =
        banner(
            status.map(it -> it.map(SaveStatus::notice).orElse(null)),
            shownWhen(
                status.map(it -> it.filter(SaveStatus::offersRestart).isPresent()),
                styled(control.button(), Styles.SMALL)),
            SaveBar.undoButton(model),
            shownWhen(
                status.map(it -> it.filter(now -> !now.dismissible().isEmpty()).isPresent()),
                close));

    var line =
        new VBox(
            shownWhen(showsProgress, new VBox(control.progress())),
            shownWhen(showsProgress.not(), new VBox(saved)));
    dropOutdatedReports(model);
    return shownWhen(showsProgress.or(saved.visibleProperty()), line);
  }

  private void dropOutdatedReports(WatchdogViewModel model) {
    progress.subscribe(
        (before, now) -> {
          if (now.isUnderWay() && !before.isUnderWay()) {
            model.dismissResult();
          }
        });
    model
        .saving()
        .subscribe(
            (_, saving) -> {
              if (saving) {
                restart.dismiss();
              }
            });
    pending.subscribe(
        (before, now) -> {
          if (isWaiting(before) && !isWaiting(now)) {
            model.noRestartIsDue();
          }
        });
  }

  private static boolean isWaiting(List<PendingRestart> restarts) {
    return restarts.stream().anyMatch(it -> it.status() != Status.RESTARTED);
  }
}
