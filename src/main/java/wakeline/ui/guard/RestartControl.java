package wakeline.ui.guard;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.interceptKey;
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
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Widgets;

/**
 * Provides the Restart button and a line with its progress, which a pane places separately. All
 * controls of one connection show the same restart.
 */
public final class RestartControl {
  private final Button button;
  private final HBox progress;

  public RestartControl(ManualRestart restart, FxBridge bridge) {
    ObservableValue<RestartState> state = bridge.observe(restart.state());
    ObservableValue<Boolean> asking = state.map(it -> it.phase() == Phase.ASKING);

    button =
        Widgets.button(Feather.ROTATE_CW, "Restart gateway service", restart::request, "restart");
    disabledWhen(state.map(RestartState::isUnderWay), singleClicksOnly(button));

    Button confirm =
        Widgets.button("Restart anyway", restart::confirm, Styles.SMALL, Styles.DANGER);
    Button cancel = smallButton("Cancel", restart::dismiss);
    progress =
        banner(
            state.map(RestartControl::notice),
            shownWhen(asking, singleClicksOnly(confirm)),
            shownWhen(asking, cancel),
            shownWhen(state.map(it -> !it.isUnderWay()), closeButton("Dismiss", restart::dismiss)));
    interceptKey(progress, KeyCode.ESCAPE, restart::dismiss);
    // The Restart button had the focus, and has just been disabled.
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

  /** Returns the line that asks, waits and reports. It takes no room while nothing happens. */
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
