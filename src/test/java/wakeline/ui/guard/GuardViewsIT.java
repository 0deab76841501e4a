package wakeline.ui.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.health.Alarm;
import wakeline.health.checkup.CheckUpItem;
import wakeline.health.guard.GuardParameter;
import wakeline.health.guard.GuardPreferences;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.GuardStatus;
import wakeline.health.restart.RestartState;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Theme;

/** The views over a real connection to the demo. */
class GuardViewsIT extends ApplicationTest {
  private final VBox page = new VBox();
  private final FxBridge bridge = new FxBridge(Platform::runLater);
  @TempDir private Path root;
  private DemoGateway demo;
  private CoreServices core;
  private Connection connection;

  @Override
  public void start(Stage stage) {
    var scene = new Scene(page, 800, 980);
    Theme.install(scene);
    stage.setScene(scene);
    stage.setX(0);
    stage.setY(0);
    stage.show();
  }

  @BeforeEach
  void open() throws IOException {
    demo = DemoGateway.start(root.resolve("demo"));
    core =
        CoreServices.open(
            AppFolders.of(Map.of("WAKELINE_HOME", root + "/app")), ProcessKind.WINDOW);
    connect();
  }

  @AfterEach
  void close() {
    connection.close();
    await()
        .until(
            () -> connection.supervision().guard().status().get().phase() == GuardStatus.Phase.OFF);
    core.close();
    demo.close();
  }

  @Test
  void aDoubleClickRestartsTheDemoOnceAndRunningWorkIsAskedAbout() {
    var control = new RestartControl(connection.supervision().restart(), bridge);
    interact(() -> page.getChildren().setAll(control.button(), control.progress()));
    doubleClickOn("Restart gateway service");
    awaitText("the new process is healthy");
    assertThat(demo.status().get().boots()).isEqualTo(2);

    var chat = new CompletableFuture<String>();
    connection.chats().openNew(chat::complete);
    connection.chats().send(chat.join(), "count to 5000", _ -> {});
    await().atMost(Duration.ofMinutes(1)).until(() -> !connection.chats().turns().get().isEmpty());
    interact(control.button()::fire);
    awaitText("Work is running");
    assertThat(lookup("Cancel").queryButton().isFocused()).isTrue();
    assertThat(demo.status().get().boots()).isEqualTo(2);

    type(KeyCode.ESCAPE);
    await().until(() -> !connection.supervision().restart().state().get().isUnderWay());
    interact(connection.supervision().restart()::request);
    await()
        .until(
            () ->
                connection.supervision().restart().state().get().phase()
                    == RestartState.Phase.ASKING);
    awaitText("Work is running");
    clickOn("Restart anyway");
    await().atMost(Duration.ofMinutes(1)).until(() -> demo.status().get().boots() == 3);
  }

  @Test
  void settingsAreCheckedSavedAndFollowedAtTheNextLaunch() throws IOException {
    interact(
        () ->
            page.getChildren()
                .setAll(
                    new GuardView(
                        connection.supervision().guard(), connection.chatsIfAny(), bridge)));
    awaitText("The guard is off.");
    clickOn("Settings");
    type("#guard-interval", "4");
    awaitText("5 to 86400 s");
    assertThat(lookup("#guard-save").queryButton().isDisabled()).isTrue();

    type("#guard-interval", "2 min");
    type("#guard-targets", "job=" + root.resolve("lease"));
    clickOn("Turn on");
    awaitText("within 1 min. It raises the alarm, and restarts nothing.");
    awaitText("has not checked it yet.");
    clickOn("#guard-restart");
    assertThat(lookup("Not saved yet").query().isVisible()).isTrue();
    clickOn("#guard-save");
    awaitText("within 2 min. It may restart the gateway service.");
    GuardPreferences saved = connection.supervision().guard().preferences().get();
    assertThat(saved.settings().overrides()).isEqualTo(Map.of(GuardParameter.INTERVAL, 120.0));
    assertThat(saved.settings().targets()).hasSize(1);

    connection.close();
    connect();
    await().until(connection.supervision().guard().preferences()::get, saved::equals);
    await()
        .until(
            connection.supervision().guard().status()::get,
            it -> it.phase() == GuardStatus.Phase.WAITING);
  }

  @Test
  void aGuardThatCannotStartRaisesAnAlarm() throws IOException {
    Path folder = Path.of(connection.supervision().guard().folder());
    Files.createDirectories(folder.getParent());
    Files.createFile(folder);
    var alarms = new CopyOnWriteArrayList<Alarm>();
    connection.health().onAnnouncement(alarms::add);

    connection.supervision().guard().save(new GuardPreferences(true, GuardSettings.DEFAULT, ""));
    await()
        .untilAsserted(
            () ->
                assertThat(alarms)
                    .map(Alarm::title)
                    .contains("The guard in this window is not checking"));
  }

  @Test
  void theCheckUpSaysWhatAUrlCannotShowAndCopiesAFix() {
    List<CheckUpItem> byUrl = connection.supervision().checkUp();
    assertThat(byUrl.getFirst().grade()).isEqualTo(CheckUpItem.Grade.UNKNOWN);

    var item = new CheckUpItem("Is it?", CheckUpItem.Grade.BAD, "No.", "one\ntwo");
    interact(
        () -> {
          var view = new CheckUpView(() -> List.of(item), core.background(), bridge);
          page.getChildren().setAll(view);
        });
    awaitText("Needs a fix");
    clickOn("Copy");
    interact(() -> assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo("one\ntwo"));
  }

  private void connect() throws IOException {
    var saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse(demo.url().toString()), Products.DEFAULT);
    connection =
        new Connection(
            core,
            TestGateways.withToken(core, saved, new SessionToken(demo.token())),
            ChatListener.NONE);
    connection.start(() -> {});
  }

  private void type(String field, String text) {
    interact(() -> lookup(field).queryAs(TextInputControl.class).setText(text));
  }

  private void awaitText(String labels) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(
                        WaitForAsyncUtils.asyncFx(
                                () ->
                                    page.lookupAll(".label").stream()
                                        .map(node -> ((Labeled) node).getText())
                                        .toList())
                            .get())
                    .anyMatch(text -> text.contains(labels)));
    WaitForAsyncUtils.waitForFxEvents();
  }
}
