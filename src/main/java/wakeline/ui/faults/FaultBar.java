package wakeline.ui.faults;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import wakeline.ui.faults.FaultInjector.Fault;
import wakeline.ui.faults.FaultInjector.ProcessState;
import wakeline.ui.kit.FxBridge;

/** Says that this is the demo, tells how its gateway is doing, and breaks it on request. */
public final class FaultBar extends HBox {
  private final FaultInjector faults;
  private final ObservableValue<FaultInjector.Status> status;

  public FaultBar(FaultInjector faults, FxBridge bridge) {
    this.faults = faults;
    this.status = bridge.observe(faults.status());
    Label headline = text("", Styles.TEXT_BOLD);
    headline
        .textProperty()
        .bind(status.map(it -> "Demo with scripted answers  ·  " + stateText(it)));
    Label detail = text("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
    detail
        .textProperty()
        .bind(
            status.map(
                it ->
                    (it.lastExit() + " " + it.watchdog() + " Restart applies saved settings.")
                        .strip()));
    var labels = new VBox(headline, detail);
    HBox.setHgrow(labels, Priority.ALWAYS);

    Set<ProcessState> alive = EnumSet.of(ProcessState.RUNNING, ProcessState.FROZEN);
    ObservableValue<Boolean> frozen = status.map(it -> it.state() == ProcessState.FROZEN);
    Button restart =
        button(
            Fault.RESTART,
            "",
            "Starts it afresh, with the saved settings",
            EnumSet.allOf(ProcessState.class));
    restart
        .textProperty()
        .bind(status.map(it -> it.state() == ProcessState.STOPPED ? "Start" : "Restart"));
    addStylesheet(this, FaultBar.class, "faults.css");
    styled(this, "fault-bar");
    getChildren()
        .addAll(
            labels,
            button(
                Fault.CUT_LINK,
                "Cut the link",
                "Drops the socket silently, as a dead VPN does",
                alive),
            shownWhen(
                frozen.map(it -> !it),
                button(Fault.FREEZE, "Freeze", "Blocks its event loop", alive)),
            shownWhen(frozen, button(Fault.THAW, "Thaw", "Lets its event loop run again", alive)),
            button(Fault.CRASH, "Crash", "Kills it; its supervisor relaunches it", alive),
            button(Fault.STOP, "Shut down", "Stops it until you start it", alive),
            restart);
  }

  private Button button(Fault fault, String name, String help, Set<ProcessState> enabledIn) {
    Button button = smallButton(name, () -> faults.inject(fault));
    button.setId("fault-" + fault.name().toLowerCase(Locale.ROOT));
    button.setTooltip(new Tooltip(help));
    button.disableProperty().bind(status.map(it -> !enabledIn.contains(it.state())));
    return button;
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
