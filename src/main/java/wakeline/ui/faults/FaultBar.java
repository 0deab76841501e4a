package wakeline.ui.faults;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.faults.FaultInjector.Fault;
import wakeline.ui.faults.FaultInjector.ProcessState;
import wakeline.ui.kit.FxBridge;

/** Shows the state of the demo gateway, with buttons that break it. */
public final class FaultBar extends HBox {
  private static final Set<ProcessState> ALIVE = Set.of(ProcessState.RUNNING, ProcessState.FROZEN);

  private final FaultInjector faults;
  private final ObservableValue<FaultInjector.Status> status;

  public FaultBar(FaultInjector faults, FxBridge bridge) {
    this.faults = faults;
    this.status = bridge.observe(faults.status());
    Label headline =
        text(status.map(it -> "Demo with scripted answers  ·  " + stateText(it)), Styles.TEXT_BOLD);
    ObservableValue<Boolean> frozen = status.map(it -> it.state() == ProcessState.FROZEN);
    Button restart = button(Fault.RESTART, "", "Starts it afresh, with the saved settings");
    restart
        .textProperty()
        .bind(status.map(it -> it.state() == ProcessState.STOPPED ? "Start" : "Restart"));
    addStylesheet(styled(this, "fault-bar"), FaultBar.class, "faults.css");
    getChildren()
        .addAll(
            growing(new VBox(headline, help(status.map(FaultBar::detail)))),
            button(
                Fault.ACT_ELSEWHERE,
                "Fill the inbox",
                "Runs a job, and has another client ask for approval"),
            button(Fault.CUT_LINK, "Cut the link", "Drops the socket silently, as a dead VPN does"),
            shownWhen(
                frozen.map(it -> !it), button(Fault.FREEZE, "Freeze", "Blocks its event loop")),
            shownWhen(frozen, button(Fault.THAW, "Thaw", "Lets its event loop run again")),
            button(Fault.CRASH, "Crash", "Kills it; its supervisor relaunches it"),
            button(Fault.STOP, "Shut down", "Stops it until you start it"),
            restart);
  }

  private Button button(Fault fault, String name, String help) {
    Button button = smallButton(name, () -> faults.inject(fault));
    button.setId("fault-" + fault.name().toLowerCase(Locale.ROOT));
    button.setTooltip(new Tooltip(help));
    return disabledWhen(
        status.map(it -> fault != Fault.RESTART && !ALIVE.contains(it.state())), button);
  }

  private static String detail(FaultInjector.Status status) {
    return (status.lastExit() + " " + status.watchdog() + " Restart applies saved settings.")
        .strip();
  }

  private static String stateText(FaultInjector.Status status) {
    return switch (status.state()) {
      case RUNNING -> "Running";
      case FROZEN -> status.strikes() == 0 ? "Frozen" : "Frozen, strike " + status.strikes();
      case RELAUNCHING -> "Relaunching";
      case STOPPED -> "Stopped";
    };
  }
}
