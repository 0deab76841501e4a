package wakeline.ui.health;

import static wakeline.ui.kit.Widgets.addStylesheet;

import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import wakeline.connection.Connection;
import wakeline.connection.SupervisionServices;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronReport;
import wakeline.health.progress.TurnMonitor;
import wakeline.health.progress.TurnProgress;
import wakeline.ui.guard.CheckUpView;
import wakeline.ui.guard.GuardView;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.FxBridge;

/** A gateway's verdict, with a page for each kind of evidence. It is built when first shown. */
public final class HealthPane extends BorderPane {
  private final Connection connection;
  private final Executor background;
  private final FxBridge bridge;
  private final Navigation navigation;
  private final ObservableValue<Boolean> inView =
      sceneProperty().flatMap(Scene::windowProperty).flatMap(HealthPane::onScreen).orElse(false);

  /**
   * The ways from here to the other panes.
   *
   * @param openSetting takes a dotted key
   * @param openChat takes a chat's id
   */
  public record Navigation(Consumer<String> openSetting, Consumer<String> openChat) {}

  public HealthPane(
      Connection connection, Executor background, FxBridge bridge, Navigation navigation) {
    this.connection = connection;
    this.background = background;
    this.bridge = bridge;
    this.navigation = navigation;
    getStyleClass().add("health-pane");
  }

  public void onShown() {
    if (getCenter() != null) {
      return;
    }
    addStylesheet(this, HealthPane.class, "health.css");
    var model = new HealthViewModel(connection.health(), bridge, InstantSource.system());
    inView.subscribe(model::setInView);
    var tabs = new HealthTabs();
    tabs.addScrolling("Overview", () -> new OverviewPage(model, navigation.openSetting()));
    connection.turnWatch().ifPresent(watch -> addTurns(tabs, watch));
    connection.cron().ifPresent(cron -> addJobs(tabs, cron));
    tabs.addScrolling("History", () -> new HistoryPage(new HistoryViewModel(model.snapshot())));
    addLogs(tabs);
    addSupervision(tabs);
    setTop(new HeadlineView(model, new RestartControl(connection.supervision().restart(), bridge)));
    setCenter(tabs);
  }

  private void addTurns(HealthTabs tabs, TurnMonitor watch) {
    var model = new TurnsViewModel(watch, connection.chats()::stop, bridge);
    HealthTabs.showWarningWhen(
        tabs.addScrolling("Turns", () -> new TurnsPage(model, navigation.openChat())),
        model.turns().map(turns -> turns.stream().anyMatch(TurnProgress::isStalled)));
  }

  private void addJobs(HealthTabs tabs, CronChecker cron) {
    ObservableValue<CronReport> report = bridge.observe(cron.report());
    Consumer<String> dismiss =
        id ->
            background.execute(
                () -> {
                  cron.dismiss(id);
                  connection.health().refresh();
                });
    HealthTabs.showWarningWhen(
        tabs.addScrolling("Jobs", () -> new JobsPage(report, dismiss)),
        report.map(it -> !it.alarms().isEmpty()));
  }

  private void addLogs(HealthTabs tabs) {
    var model = new LogViewModel(connection.logs(), bridge);
    whileInView(tabs.addFilling("Logs", () -> new LogPage(model))).subscribe(model::setInView);
  }

  private void addSupervision(HealthTabs tabs) {
    SupervisionServices supervision = connection.supervision();
    tabs.addScrolling(
        "Guard", () -> new GuardView(supervision.guard(), connection.chatsIfAny(), bridge));
    tabs.addScrolling(
        "Check-up",
        () -> {
          var checkUp = new CheckUpView(supervision::checkUp, background, bridge);
          checkUp.shown();
          return checkUp;
        });
  }

  private ObservableValue<Boolean> whileInView(Tab tab) {
    return inView.flatMap(seen -> tab.selectedProperty().map(selected -> seen && selected));
  }

  private static ObservableValue<Boolean> onScreen(Window window) {
    return window instanceof Stage stage
        ? stage.showingProperty().and(stage.iconifiedProperty().not())
        : window.showingProperty();
  }
}
