package wakeline.ui.health;

import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import wakeline.connection.Care;
import wakeline.connection.Connection;
import wakeline.health.cron.CronCheck;
import wakeline.health.cron.CronReport;
import wakeline.health.progress.TurnProgress;
import wakeline.health.progress.TurnWatch;
import wakeline.ui.guard.CheckUpView;
import wakeline.ui.guard.GuardView;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Widgets;

/** A gateway's verdict, with a page for each kind of evidence. It is built when first shown. */
public final class HealthPane extends BorderPane {
  private final Connection connection;
  private final Executor background;
  private final FxBridge fx;
  private final Exits exits;
  private final ObservableValue<Boolean> inView =
      sceneProperty().flatMap(Scene::windowProperty).flatMap(HealthPane::onScreen).orElse(false);

  /**
   * The ways from here to the other panes.
   *
   * @param toSetting takes a dotted key
   * @param toChat takes a chat's id
   */
  public record Exits(Consumer<String> toSetting, Consumer<String> toChat) {}

  public HealthPane(Connection connection, Executor background, FxBridge fx, Exits exits) {
    this.connection = connection;
    this.background = background;
    this.fx = fx;
    this.exits = exits;
    getStyleClass().add("health-pane");
  }

  public void shown() {
    if (getCenter() != null) {
      return;
    }
    Widgets.addStylesheet(this, HealthPane.class, "health.css");
    var model = new HealthViewModel(connection.health(), fx, InstantSource.system());
    inView.subscribe(model::setInView);
    var pages = new Pages();
    pages.scrolling("Overview", () -> new OverviewPage(model, exits.toSetting()));
    connection.turnWatch().ifPresent(watch -> addTurns(pages, watch));
    connection.cron().ifPresent(cron -> addJobs(pages, cron));
    pages.scrolling("History", () -> new HistoryPage(new HistoryViewModel(model.sight())));
    addLogs(pages);
    addCare(pages);
    setTop(new HeadlineView(model, new RestartControl(connection.care().restart(), fx)));
    setCenter(pages);
  }

  private void addTurns(Pages pages, TurnWatch watch) {
    var model = new TurnsViewModel(watch, connection.chats()::stop, fx);
    Pages.flag(
        pages.scrolling("Turns", () -> new TurnsPage(model, exits.toChat())),
        model.turns().map(turns -> turns.stream().anyMatch(TurnProgress::isStalled)));
  }

  private void addJobs(Pages pages, CronCheck cron) {
    ObservableValue<CronReport> report = fx.observe(cron.report());
    Consumer<String> dismiss =
        id ->
            background.execute(
                () -> {
                  cron.dismiss(id);
                  connection.health().refresh();
                });
    Pages.flag(
        pages.scrolling("Jobs", () -> new JobsPage(report, dismiss)),
        report.map(it -> !it.alarms().isEmpty()));
  }

  private void addLogs(Pages pages) {
    var model = new LogViewModel(connection.logs(), fx);
    whileInView(pages.filling("Logs", () -> new LogPage(model))).subscribe(model::setInView);
  }

  private void addCare(Pages pages) {
    Care care = connection.care();
    pages.scrolling("Guard", () -> new GuardView(care.guard(), connection.chatsIfAny(), fx));
    pages.scrolling(
        "Check-up",
        () -> {
          var checkUp = new CheckUpView(care::checkUp, background, fx);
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
