package wakeline.ui.watchdog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;
import wakeline.hermes.config.FakeConfigStore;
import wakeline.hermes.config.TestEditors;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Theme;
import wakeline.ui.kit.Widgets;

class WatchdogPaneTest extends ApplicationTest {
  private final FakeConfigStore store = new FakeConfigStore();
  private WatchdogPane pane;

  @Override
  public void start(Stage stage) {
    var model =
        new WatchdogViewModel(
            TestEditors.of(store),
            new MemoryDraftStore(),
            Runnable::run,
            new FxBridge(Platform::runLater));
    pane = new WatchdogPane(model, Widgets.banner(model.result()));
    var scene = new Scene(pane, 700, 760);
    Theme.install(scene);
    stage.setScene(scene);
    stage.setX(0);
    stage.setY(0);
    stage.show();
    model.refresh();
  }

  private void awaitText(String labels) {
    await()
        .until(
            () ->
                WaitForAsyncUtils.asyncFx(
                        () ->
                            lookup(".label")
                                .match(node -> ((Label) node).getText().contains(labels))
                                .tryQuery()
                                .isPresent())
                    .get());
  }

  @Test
  void editsValidatesSavesAndResets() {
    interact(() -> pane.reveal("gateway.loop_watchdog_max_strikes"));
    clickOn("#gateway-loop_watchdog_max_strikes").push(KeyCode.SHORTCUT, KeyCode.A).write("0");
    awaitText("Enter a whole number from 1 to 1000.");
    assertThat(lookup("Save").queryButton().isDisabled()).isTrue();

    eraseText(1).write("5");
    awaitText("170 to 200 s");
    push(KeyCode.ENTER);
    awaitText("not in force until you restart");
    assertThat(store.text).contains("loop_watchdog_max_strikes: 5");

    interact(lookup("Loop watchdog").queryAs(Label.class).getLabelFor()::requestFocus);
    push(KeyCode.SPACE);
    awaitText("stays frozen");

    clickOn("Reset to defaults").clickOn("Save");
    await().untilAsserted(() -> assertThat(store.text).isEqualTo("model: stub\n"));
    awaitText("90 to 120 s");
  }
}
