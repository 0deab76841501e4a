package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.page;
import static wakeline.ui.kit.Layouts.paneHeading;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.styled;

import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.RestartServices;
import wakeline.health.progress.TurnProgress;
import wakeline.ui.guard.CheckUpView;
import wakeline.ui.guard.GuardView;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Interactions;
import wakeline.ui.kit.Rows;

/** Shows a gateway's health level, with a page for each kind of evidence. */
public final class HealthPane extends BorderPane {
  private final HealthTabs tabs = new HealthTabs();
  private final ObservableValue<Boolean> inView = Interactions.isOnScreen(this);

  /** Opens a setting by its dotted key, or a chat by its id, in another pane. */
  public record Navigation(Consumer<String> openSetting, Consumer<String> openChat) {}

  public HealthPane(
      Connection connection, Executor background, FxBridge bridge, Navigation navigation) {
    Rows.addStylesTo(this);
    addStylesheet(styled(this, "health-pane"), HealthPane.class, "health.css");
    var model =
        new HealthViewModel(connection.health(), connection.cron(), bridge, InstantSource.system());
    inView.subscribe(model::setInView);
    RestartServices supervision = connection.supervision();
    tabs.addScrolling("Overview", () -> new OverviewPage(model, navigation.openSetting()));
    connection
        .turnWatch()
        .map(monitor -> new TurnsViewModel(monitor, connection.chats()::stop, bridge))
        .ifPresent(turns -> addTurns(turns, navigation.openChat()));

    tabs.addScrolling(
        "History", () -> new HealthHistoryPage(new HistoryViewModel(model.snapshot())));
    addLogs(new LogViewModel(connection.logs(), bridge));
    tabs.addScrolling(
        "Guard", () -> new GuardView(supervision.guard(), connection.chatsIfAny(), bridge));
    tabs.addScrolling("Check-up", () -> new CheckUpView(supervision::checkUp, background, bridge));
    Region heading = heading(model, new RestartControl(supervision.restart(), bridge));
    setTop(page(heading));
    tabs.alignWith(heading);
    setCenter(tabs);
  }

  private static Region heading(HealthViewModel model, RestartControl restart) {
    Label headline = badge(model.snapshot().map(Headline::of), "headline");
    headline.setId("verdict");
    headline.setMinWidth(0);
    ObservableValue<Boolean> restartable =
        model.snapshot().map(it -> it.check().isPresent() && !it.hasNoService());
    return styled(
        new VBox(
            paneHeading(
                "Health",
                headline,
                iconButton(Feather.REFRESH_CW, "Check now", model::checkNow),
                shownWhen(restartable, restart.button())),
            restart.progress()),
        "above-tabs");
  }

  private void addTurns(TurnsViewModel model, Consumer<String> openChat) {
    HealthTabs.showWarningWhen(
        tabs.addScrolling("Turns", () -> new TurnsPage(model, openChat)),
        model.turns().map(turns -> turns.stream().anyMatch(TurnProgress::isStalled)));
  }

  private void addLogs(LogViewModel model) {
    Tab tab = tabs.addFilling("Logs", () -> new LogPage(model));
    inView
        .flatMap(seen -> tab.selectedProperty().map(selected -> seen && selected))
        .subscribe(model::setInView);
  }
}
