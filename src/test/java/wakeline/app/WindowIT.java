package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.rig.FaultRelay;

/** The window from its first screen on, against a gateway behind a fault relay. */
class WindowIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;
  private DemoGateway gateway;
  private FaultRelay relay;
  private AppRobot app;

  @BeforeEach
  void start() throws Exception {
    gateway = DemoGateway.start(gatewayHome);
    relay = FaultRelay.start(gateway.url());
    app = new AppRobot(home);
  }

  @AfterEach
  void stop() {
    app.close();
    relay.close();
    gateway.close();
  }

  private AppRobot connected() {
    return app.connect(relay.url(), gateway.token()).see("Connected");
  }

  private void relaunch() throws Exception {
    app.close();
    app = new AppRobot(home);
  }

  private void goOffline() {
    relay.refuse(true);
    relay.reset();
    app.see("Reconnecting");
  }

  @Test
  void aReplyCutInTheMiddleCompletesByItself() {
    connected().say("count to 40").see("1 2 3");
    relay.cut();
    String whole =
        IntStream.rangeClosed(1, 40).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    app.see(whole).seeNo("Accepted");
    assertThat(app.transcript().strip()).matches("You.*\ncount to 40\n\n\nHermes.*\n" + whole);
    app.click("Connection history").see("Connection history", "The gateway stopped answering.");
  }

  @Test
  void approvalsQuestionsAndStopWorkFromTheChat() {
    connected().say("delete it").see("Hermes wants to run a command", "rm -rf");
    app.click("Deny").see("The command was not run.", "Denied.");
    app.say("ask me").click("blue").click("Answer").see("You chose blue.");
    app.say("count to 9000").see("1 2").click("#stop-turn").see("The turn was stopped.");
  }

  @Test
  void anAnswerOnADeadLinkIsNotKeptForLater() {
    connected().say("delete it").see("Hermes wants to run a command");
    goOffline();
    app.click("Allow once").see("your answer was not sent");
    relay.refuse(false);
    app.see("Connected").click("Deny").see("The command was not run.");
  }

  @Test
  void waitingMessagesCanBeEditedAndWithdrawnAndKeepTheirOrder() {
    connected();
    goOffline();
    app.say("frist")
        .say("second")
        .see("Waiting to send", "frist", "second")
        .see("2 messages waiting");
    app.fill("#composer", "a draft").click("Edit").seeBox("frist");
    app.fill("#composer", "first").press(KeyCode.ENTER).seeBox("a draft");
    app.see("Waiting to send", "first", "second");
    relay.refuse(false);
    app.see("You said: first", "You said: second").seeNo("frist");

    goOffline();
    app.say("never mind").click("Withdraw").seeNo("never mind").seeNo("waiting");
  }

  @Test
  void anOfflineLaunchShowsHistoryDraftAndOutbox() throws Exception {
    connected().say("yesterday").see("You said: yesterday").seeNo("Accepted");
    goOffline();
    app.say("queued").fill("#composer", "half a thought");
    relaunch();
    app.see("You said: yesterday", "Waiting to send", "queued")
        .see("Reconnecting")
        .seeBox("half a thought");
    app.click("Watchdog").see("Probe interval");

    app.click("Connections")
        .fill("#address", gateway.url().toString())
        .fill("#token", gateway.token());
    app.click("Save and connect").see("On hold", "queued", "address has changed").see("Connected");
    app.seeNo("You said: queued").click("Send now").see("You said: yesterday", "You said: queued");
  }

  @Test
  void whatIsTypedRightAfterALaunchReachesTheMessageBox() throws Exception {
    connected().say("yesterday").see("You said: yesterday");
    app.close();
    app = AppRobot.onceConnectionsAreOpen(home);
    app.type("hi").seeBox("hi");
  }

  @Test
  void typingOnAfterEnterKeepsItsPlace() {
    connected().sayAndTypeOn("hi", "ab").type("cd").seeBox("abcd");
  }

  @Test
  void eachChatKeepsItsOwnDraft() {
    connected().say("one").see("You said: one").fill("#composer", "for the first");
    app.click("#new-chat").seeBox("").type("a").press(KeyCode.SHIFT, KeyCode.ENTER).type("b");
    app.seeBox("a\nb").press(KeyCode.ENTER).see("You said: a\nb").seeNo("You said: one");
    app.select("one").see("You said: one").seeBox("for the first");
  }

  @Test
  void aMessageOverTheLimitStaysInTheBoxWithTheReason() {
    String huge = ("x".repeat(1023) + "\n").repeat(1025);
    connected().fill("#composer", huge).click("Send").see("over the limit of 1 MiB").seeBox(huge);
  }

  @Test
  void aWrongTokenStaysOnTheFirstScreenAndGoesToNoOtherAddress() {
    app.seeNo("Session token")
        .connect(relay.url(), "wrong")
        .see("Welcome to Wakeline", "refused the session token");
    app.fill("#address", gateway.url().toString())
        .seeNo("Session token")
        .click("Connect")
        .see("Session token");
    app.click("Connect")
        .see("needs its session token")
        .fill("#token", gateway.token())
        .click("Connect")
        .see("Connected");
  }

  @Test
  void theFirstScreenStaysStillWhileAnAddressIsTypedAndCompletesSshHosts() throws Exception {
    Files.writeString(
        Files.createDirectories(home.resolve("app/.ssh")).resolve("config"), "Host lofty *.lan\n");
    app.close();
    app = new AppRobot(home.resolve("app"));
    Callable<Double> top =
        () -> app.stage().getScene().lookup(".other-ways").localToScene(0, 0).getY();
    double before = AppRobot.onFx(top);
    app.fill("#address", "lo").see("ssh lofty").seeNo("Plain http");
    assertThat(AppRobot.onFx(top)).isEqualTo(before);
    app.press(KeyCode.DOWN);
    assertThat(
            AppRobot.onFx(() -> ((TextField) app.stage().getScene().lookup("#address")).getText()))
        .isEqualTo("ssh lofty");
  }

  @Test
  void aWrongTokenIsNamedAndCanBeMended() {
    app.click("All settings")
        .fill("#address", relay.url().toString())
        .fill("#token", "wrong")
        .click("Save and connect")
        .see("Sign-in needed", "refused the session token");
    app.say("kept for later").click("Edit connection").fill("#token", gateway.token());
    app.click("Save and connect").see("You said: kept for later");
  }

  @Test
  void badInputIsExplainedWhereItWasTyped() {
    app.fill("#address", "ftp://example.test").click("Connect").see("it must start with http");
    connected().click("Connections").fill("#heartbeat", "1,000").click("Save and connect");
    app.see("Check every: enter a number of seconds from 0.1 to 3600.");
    app.fill("#heartbeat", "60")
        .click("Save and connect")
        .see("must be longer than the time between checks");
  }

  @Test
  void aConnectionWithUnsentMessagesCannotBeRemoved() {
    connected();
    goOffline();
    app.say("precious")
        .click("Connections")
        .click("Remove")
        .click("Remove")
        .see("still has unsent messages");
    app.click("Chat").click("Withdraw").seeNo("precious");
    app.click("Connections")
        .click("Remove")
        .see("Press Remove again")
        .click("Remove")
        .see("Welcome to Wakeline");
  }

  @Test
  void checkingFeaturesGivesAReportToPasteOrElseSaysWhereItStopped() {
    app.click("All settings").fill("#address", gateway.url().toString()).fill("#token", "wrong");
    app.click("Check features").see("Sign-in").seeNo("Chat list");

    app.fill("#token", gateway.token()).click("Check features").see("works", "Chat list");
    app.see("No feature that could be tried has failed.").click("Copy for a bug report");

    assertThat(AppRobot.<String>onFx(() -> Clipboard.getSystemClipboard().getString()))
        .startsWith("```")
        .contains("standalone dialect")
        .doesNotContain(gateway.token(), gateway.url().getHost());
  }

  @Test
  void aSecondAddressTakesOverWhenTheFirstGoes() {
    app.click("All settings")
        .fill("#address", relay.url() + "\n" + gateway.url())
        .fill("#token", gateway.token());
    relay.refuse(true);
    app.click("Test connection")
        .see(relay.url().toString(), "Nothing is listening", gateway.url().toString(), "Ready");
    app.click("Save and connect").see("Connected").say("hello").see("You said: hello");
    app.click("Watchdog")
        .fill("#gateway-loop_watchdog_max_strikes", "5")
        .click("Save")
        .see("not in force yet");
  }

  @Test
  void plainHttpToAnotherMachineGetsANoticeAndLoopbackDoesNot() {
    app.click("All settings").fill("#address", "100.64.0.7").seeNo("Plain http is not encrypted");
    app.fill("#token", "").see("Plain http is not encrypted");
    app.fill("#address", "localhost").fill("#token", "").seeNo("Plain http is not encrypted");
  }

  @Test
  void withoutAKeychainTheFirstScreenSaysSo() {
    app.fill("#address", relay.url().toString()).click("Connect").see("has no keychain");
  }

  @Test
  void signingOutEndsTheLinkAndKeepsTheDraft() {
    connected().fill("#composer", "half a thought").click("Connections").click("Sign out");
    app.see("Sign-in needed", "needs its session token").seeBox("half a thought");
  }

  @Test
  void aDamagedDatabaseIsReported() throws Exception {
    app.close();
    Files.writeString(
        home.resolve("wakeline.db"), "not a database, and long enough to be read as one");
    app = new AppRobot(home);
    app.see("was damaged", "wakeline.db.damaged", "Welcome to Wakeline");
  }

  @Test
  void theDemosWatchdogKillsAFrozenLoopAndTheAppReconnects() {
    app.click("Try the demo").see("Demo with scripted answers").see("Connected");
    app.click("Watchdog").seeNo("Reading");
    app.fill("#gateway-loop_watchdog_probe_interval_s", "1")
        .fill("#gateway-loop_watchdog_probe_timeout_s", "1")
        .fill("#gateway-loop_watchdog_max_strikes", "2")
        .see("A frozen gateway service exits after 3 to 4 s");
    app.click("Save").see("not in force yet");
    app.click("Restart").see("its watchdog ends it after 3 to 4 s");
    app.click("Freeze").see("exit 75");
    app.click("Chat").say("still there?").see("You said: still there?");
  }
}
