package wakeline.ui.faults;

import static wakeline.ui.kit.Widgets.shownWhen;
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
import wakeline.ui.faults.Faults.Life;
import wakeline.ui.faults.Faults.Switch;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Widgets;

/** Says that this is the demo, tells how its gateway is doing, and breaks it on request. */
public final class FaultBar extends HBox {
  private final Faults faults;
  private final ObservableValue<Faults.Report> report;

  public FaultBar(Faults faults, FxBridge bridge) {
    this.faults = faults;
    this.report = bridge.observe(faults.report());
    Label headline = text("", Styles.TEXT_BOLD);
    headline.textProperty().bind(report.map(it -> "Demo with scripted answers  ·  " + state(it)));
    Label detail = text("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
    detail
        .textProperty()
        .bind(
            report.map(
                it ->
                    (it.lastExit() + " " + it.watchdog() + " Restart applies saved settings.")
                        .strip()));
    var words = new VBox(headline, detail);
    HBox.setHgrow(words, Priority.ALWAYS);

    Set<Life> alive = EnumSet.of(Life.RUNNING, Life.FROZEN);
    ObservableValue<Boolean> frozen = report.map(it -> it.life() == Life.FROZEN);
    Button restart =
        button(
            Switch.RESTART,
            "",
            "Starts it afresh, with the saved settings",
            EnumSet.allOf(Life.class));
    restart.textProperty().bind(report.map(it -> it.life() == Life.STOPPED ? "Start" : "Restart"));
    Widgets.addStylesheet(this, FaultBar.class, "faults.css");
    styled(this, "fault-bar");
    getChildren()
        .addAll(
            words,
            button(
                Switch.CUT_LINK,
                "Cut the link",
                "Drops the socket silently, as a dead VPN does",
                alive),
            shownWhen(
                frozen.map(it -> !it),
                button(Switch.FREEZE, "Freeze", "Blocks its event loop", alive)),
            shownWhen(frozen, button(Switch.THAW, "Thaw", "Lets its event loop run again", alive)),
            button(Switch.CRASH, "Crash", "Kills it; its supervisor relaunches it", alive),
            button(Switch.STOP, "Shut down", "Stops it until you start it", alive),
            restart);
  }

  private Button button(Switch which, String name, String help, Set<Life> when) {
    Button button = Widgets.button(name, () -> faults.flip(which), Styles.SMALL);
    button.setId("fault-" + which.name().toLowerCase(Locale.ROOT));
    button.setTooltip(new Tooltip(help));
    button.disableProperty().bind(report.map(it -> !when.contains(it.life())));
    return button;
  }

  private static String state(Faults.Report report) {
    return switch (report.life()) {
      case RUNNING -> "Running";
      case FROZEN -> report.strikes() == 0 ? "Frozen" : "Frozen, strike " + report.strikes();
      case RELAUNCHING -> "Relaunching";
      case STOPPED -> "Stopped";
    };
  }
}
