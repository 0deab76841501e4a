package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.eventually;
import static wakeline.app.AppRobot.onFx;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Toggle;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.desktop.PrivateBus;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.preferences.PreferencesFile;
import wakeline.desktop.preferences.WindowBounds;
import wakeline.desktop.tray.FakePanel;
import wakeline.rig.FaultRelay;

/** The window on its desktop: menus, preferences, the tray and notifications. */
class DesktopIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;

  private void prefer(Preferences preferences) throws IOException {
    new PreferencesFile(new AppFolders(home, home)).save(preferences);
  }

  private static void pressIn(Stage window, String label) {
    onFx(
        () -> {
          ButtonBase button =
              window.getScene().getRoot().lookupAll("*").stream()
                  .filter(node -> node instanceof ButtonBase it && label.equals(it.getText()))
                  .map(ButtonBase.class::cast)
                  .findFirst()
                  .orElseThrow();
          button.fire();
          return button;
        });
  }

  private static double textSize(AppRobot app) {
    return onFx(
        () -> ((TextInputControl) app.stage().getScene().lookup("#address")).getFont().getSize());
  }

  private static double brightness(Stage window) {
    return onFx(
        () -> window.getScene().snapshot(null).getPixelReader().getColor(2, 200).getBrightness());
  }

  @Test
  void aboutLeadsToTheLicencesOfTheIncludedLibraries() throws Exception {
    try (var app = new AppRobot(home)) {
      pressIn(app.choose("About Wakeline").sideWindow(), "Licences of included software");

      Stage licences = app.sideWindow();
      String text =
          onFx(() -> ((TextInputControl) licences.getScene().lookup(".text-area")).getText());
      assertThat(text).contains("RichTextFX", "Noto Emoji", "SIL OPEN FONT LICENSE");
    }
  }

  @Test
  void themeZoomAndPlaceApplyAtOnceAndComeBackAtTheNextLaunch() throws Exception {
    prefer(
        Preferences.DEFAULT
            .with(Preferences.ThemeChoice.LIGHT)
            .with(new WindowBounds(5000, 5000, 900, 600)));
    try (var app = new AppRobot(home)) {
      assertThat(onFx(app.stage()::getX)).as("back from an unplugged screen").isEqualTo(50);
      app.see("Connect")
          .press(KeyCode.SHORTCUT, KeyCode.MINUS)
          .press(KeyCode.SHORTCUT, KeyCode.MINUS);
      eventually(() -> assertThat(textSize(app)).isEqualTo(14 * 0.8, Offset.offset(0.1)));
      assertThat(brightness(app.stage())).isGreaterThan(0.8);

      pressIn(app.choose("Preferences…").sideWindow(), "Dark");
      eventually(
          () ->
              assertThat(List.of(app.stage(), app.sideWindow()))
                  .allMatch(it -> brightness(it) < 0.2));
      onFx(
          () -> {
            app.stage().setX(20);
            return true;
          });
    }
    try (var app = new AppRobot(home)) {
      app.see("Connect");
      eventually(() -> assertThat(textSize(app)).isEqualTo(14 * 0.8, Offset.offset(0.1)));
      assertThat(brightness(app.stage())).isLessThan(0.2);
      assertThat(onFx(() -> List.of(app.stage().getX(), app.stage().getWidth())))
          .containsExactly(20.0, 900.0);
    }
  }

  @Test
  void withNoTrayAnAlertShowsInTheWindowAndClosingQuits() throws Exception {
    prefer(Preferences.DEFAULT.with(Option.CLOSE_TO_TRAY, true));
    try (var gateway = DemoGateway.start(gatewayHome);
        var relay = FaultRelay.start(gateway.url());
        var app = new AppRobot(home)) {
      app.connect(relay.url(), gateway.token()).see("Connected");
      sayUnseen(app, relay, "delete it", "Connections");

      app.see("Approval needed")
          .click("Open")
          .see("Hermes wants to run a command")
          .seeNo("Approval needed");
      assertThat(onFx(app.stage()::getTitle)).isEqualTo("(1 waiting) Wakeline");
      assertThat(app.choose("Close Window").hasQuit()).isTrue();
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs D-Bus")
  void fromTheTrayANotificationLeadsToItsChatAndALostTrayGivesTheWindowBack() throws Exception {
    prefer(Preferences.DEFAULT.with(Option.CLOSE_TO_TRAY, true));
    try (var bus = new PrivateBus(home);
        var gateway = DemoGateway.start(gatewayHome);
        var relay = FaultRelay.start(gateway.url());
        var app = new AppRobot(home, bus.address())) {
      try (var panel = new FakePanel(bus).withTray(true)) {
        app.connect(relay.url(), gateway.token()).see("Connected");
        eventually(() -> assertThat(panel.tooltip()).contains("Connected"));
        sayUnseen(app, relay, "delete it", "New Chat", "Close Window");
        eventually(
            () ->
                assertThat(panel.shown())
                    .singleElement()
                    .asString()
                    .contains("Approval needed", "rm -rf"));
        eventually(() -> assertThat(panel.tooltip()).contains("Inbox: 1 waiting"));
        assertThat(onFx(app.stage()::isShowing)).isFalse();

        panel.click("Approval needed");
        app.see("Hermes wants to run a command");
        assertThat(onFx(app.stage()::isShowing)).isTrue();
        assertThat(onFx(app.choose("Close Window").stage()::isShowing)).isFalse();
      }
      eventually(() -> assertThat(onFx(app.stage()::isShowing)).isTrue());
      assertThat(app.hasQuit()).isFalse();
    }
  }

  @Test
  void aCrashRaisesAnAlertThatLeadsToHealth() throws Exception {
    try (var app = new AppRobot(home)) {
      app.click("Try the demo")
          .see("Connected")
          .choose("Health")
          .see("Gateway service")
          .choose("Chat");
      app.click("Crash").see("The gateway service crashed").click("Open");
      eventually(
          () ->
              assertThat(
                      onFx(
                          () ->
                              ((Toggle) app.stage().getScene().lookup("#tab-health")).isSelected()))
                  .isTrue());
    }
  }

  /** Holds the message back until these menu items have taken the user elsewhere. */
  private static void sayUnseen(AppRobot app, FaultRelay relay, String prompt, String... items) {
    relay.refuse(true);
    relay.reset();
    app.see("Reconnecting").say(prompt);
    Stream.of(items).forEach(app::choose);
    relay.refuse(false);
  }
}
