package wakeline.ui.faults;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.ui.faults.FaultInjector.Fault;
import wakeline.ui.faults.FaultInjector.ProcessState;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Widgets;

/** Shows the state of the demo gateway, with buttons that break it. */
public final class FaultBar extends VBox {
  private static final Set<ProcessState> ALIVE = Set.of(ProcessState.RUNNING, ProcessState.FROZEN);

  private final FaultInjector faults;
  private final ObservableValue<FaultInjector.Status> status;

  public FaultBar(FaultInjector faults, FxBridge bridge) {
    this.faults = faults;
    this.status = bridge.observe(faults.status());
    Label headline = label("Demo with scripted answers", Styles.TEXT_BOLD);
    ObservableValue<Boolean> frozen = status.map(it -> it.state() == ProcessState.FROZEN);
    Button restart = button(Fault.RESTART, "", "Restarts the demo gateway with the saved settings");
    restart
        .textProperty()
        .bind(status.map(it -> it.state() == ProcessState.STOPPED ? "Start" : "Restart"));
    addStylesheet(styled(this, "fault-bar"), FaultBar.class, "faults.css");
    HBox buttons =
        actionRow(
            growing(headline),
            button(
                Fault.ACT_ELSEWHERE,
                "Fill the inbox",
                "Runs a job, and has another client ask for approval"),
            button(
                Fault.CUT_LINK,
                "Cut the connection",
                "Drops the connection silently, as a dead VPN does"),
            shownWhen(
                frozen.map(it -> !it),
                button(Fault.FREEZE, "Freeze", "Makes the demo gateway stop responding")),
            shownWhen(frozen, button(Fault.THAW, "Thaw", "Lets the demo gateway respond again")),
            button(Fault.CRASH, "Crash", "Kills the demo gateway, which then restarts"),
            button(Fault.STOP, "Shut down", "Stops the demo gateway until you start it"),
            restart);
    getChildren().addAll(buttons, help(status.map(FaultBar::detail)));
  }

  private Button button(Fault fault, String name, String help) {
    Button button = smallButton(name, () -> faults.inject(fault));
    button.setId("fault-" + fault.name().toLowerCase(Locale.ROOT));
    Widgets.setTooltip(button, () -> help);
    return disabledWhen(
        status.map(it -> fault != Fault.RESTART && !ALIVE.contains(it.state())), button);
  }

  private static String detail(FaultInjector.Status status) {
    String lastExit = status.lastExit().isEmpty() ? "" : "Last exit: " + status.lastExit();
    return Stream.of(stateText(status) + ".", lastExit, status.watchdog())
        .filter(it -> !it.isEmpty())
        .collect(Collectors.joining(" "));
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
