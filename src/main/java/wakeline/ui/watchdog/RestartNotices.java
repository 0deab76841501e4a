package wakeline.ui.watchdog;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.health.restart.ManualRestart;
import wakeline.health.restart.RestartState;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.PendingRestart;
import wakeline.watchdog.pending.PendingRestart.Status;
import wakeline.watchdog.pending.PendingRestartTracker;

/** Shows a line for each restart that saved settings need or have had, with the Restart button. */
public final class RestartNotices extends VBox {
  private final PendingRestartTracker restarts;
  private final ObservableValue<Boolean> waiting;
  private final Button restartButton;

  public RestartNotices(PendingRestartTracker restarts, ManualRestart restart, FxBridge bridge) {
    this.restarts = restarts;
    ObservableValue<List<PendingRestart>> pending = bridge.observe(restarts.pending());
    waiting = pending.map(all -> all.stream().anyMatch(it -> it.status() != Status.RESTARTED));
    var control = new RestartControl(restart, bridge);
    restartButton = styled(control.button(), Styles.SMALL);
    getStyleClass().add("restarts");
    getChildren().add(control.progress());
    pending.subscribe(
        groups -> {
          getChildren().retainAll(control.progress());
          // A node has one parent, so the order is reversed to leave the button in the top line.
          groups.reversed().forEach(group -> getChildren().addFirst(line(group)));
        });
    // "The gateway has restarted" must not stand beside a save that came later.
    waiting.subscribe(
        (_, now) -> {
          if (now && restart.state().get().phase() == RestartState.Phase.DONE) {
            restart.dismiss();
          }
        });
    shownWhen(
        Bindings.size(getChildren()).greaterThan(1).or(control.progress().visibleProperty()), this);
  }

  /** Returns whether any saved setting still needs its restart. */
  ObservableValue<Boolean> waiting() {
    return waiting;
  }

  private HBox line(PendingRestart group) {
    boolean done = group.status() == Status.RESTARTED;
    boolean sure = group.takesEffect() != TakesEffect.AT_REINSTALL;
    var notice = new Notice(done ? sure ? Tone.GOOD : Tone.INFO : Tone.WARN, group.message());
    HBox line = banner(notice);
    if (!done && (group.takesEffect() == TakesEffect.AT_GATEWAY_RESTART || !sure)) {
      line.getChildren().add(restartButton);
    }
    if (group.status() != Status.WAITING) {
      line.getChildren().add(closeButton("Dismiss", () -> restarts.dismiss(group)));
    }
    return line;
  }
}
