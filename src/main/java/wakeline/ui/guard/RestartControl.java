package wakeline.ui.guard;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.smallButton;

import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.restart.ManualRestart;
import wakeline.health.restart.RestartState;
import wakeline.health.restart.RestartState.Phase;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Widgets;

/**
 * The Restart button, and the line that tells what it is doing. A pane places both. Every control
 * of a connection shows the same restart.
 */
public final class RestartControl {
  private final Button button;
  private final HBox progress;

  public RestartControl(ManualRestart restart, FxBridge bridge) {
    ObservableValue<RestartState> state = bridge.observe(restart.state());
    ObservableValue<Boolean> asking = state.map(it -> it.phase() == Phase.ASKING);

    button = singleClicksOnly(Widgets.button("Restart gateway", restart::request, "restart"));
    button.setGraphic(Icons.of(Feather.ROTATE_CW));
    button.disableProperty().bind(state.map(RestartState::isUnderWay));

    Button confirm =
        Widgets.button("Restart anyway", restart::confirm, Styles.SMALL, Styles.DANGER);
    Button cancel = smallButton("Cancel", restart::dismiss);
    progress =
        banner(
            state.map(RestartControl::notice),
            shownWhen(asking, singleClicksOnly(confirm)),
            shownWhen(asking, cancel),
            shownWhen(state.map(it -> !it.isUnderWay()), closeButton("Dismiss", restart::dismiss)));
    progress.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            restart.dismiss();
            key.consume();
          }
        });
    // The button that had the focus is disabled by now.
    asking.subscribe(
        (_, now) -> {
          if (now) {
            cancel.requestFocus();
          }
        });
  }

  public Button button() {
    return button;
  }

  /** The question, the wait and the result. It takes no room while there is none. */
  public HBox progress() {
    return progress;
  }

  private static @Nullable Notice notice(RestartState state) {
    return switch (state.phase()) {
      case IDLE -> null;
      case CHECKING, WAITING -> Notice.info(state.message());
      case ASKING -> Notice.warn(state.message());
      case DONE -> Notice.good(state.message());
      case FAILED -> Notice.bad(state.message());
    };
  }
}
