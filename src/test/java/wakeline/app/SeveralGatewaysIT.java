package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.CoreServices;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.rig.FaultRelay;
import wakeline.rig.SecondClient;
import wakeline.rig.WireClient;

/** The whole window with two gateways, each behind a relay. */
class SeveralGatewaysIT {
  @TempDir private Path folder;
  private DemoGateway home;
  private DemoGateway work;
  private FaultRelay toHome;
  private FaultRelay toWork;
  private AppRobot app;

  @BeforeEach
  void connectToBoth() throws Exception {
    home = DemoGateway.start(folder.resolve("home"));
    work = DemoGateway.start(folder.resolve("work"));
    toHome = FaultRelay.start(home.url());
    toWork = FaultRelay.start(work.url());
    app = new AppRobot(folder.resolve("app")).click("All settings");
    save("Home", toHome, home);
    app.click("Connections").click("New connection");
    save("Work", toWork, work);
  }

  private void save(String name, FaultRelay relay, DemoGateway gateway) {
    app.fill("#name", name)
        .fill("#address", relay.url().toString())
        .fill("#token", gateway.token())
        .click("Save and connect")
        .see("What shall we do?", name + "\n", "Connected");
  }

  @AfterEach
  void stop() {
    app.close();
    List.of(toHome, toWork).forEach(FaultRelay::close);
    List.of(home, work).forEach(DemoGateway::close);
  }

  @Test
  void anApprovalOnTheGatewayOffScreenIsAnsweredInTheInboxAndNoSocketIsDropped() {
    var upgrades = new AtomicInteger();
    toHome.setListener(chunk -> upgrades.addAndGet(contains(chunk, "GET /api/ws") ? 1 : 0));
    app.say("Delete my scratch folder").see("Hermes wants to run a command");
    app.click("Home").see("What shall we do?").seeNo("Hermes wants to run a command");
    home.actElsewhere();
    AppRobot.eventually(
        () -> assertThat(AppRobot.onFx(app.stage()::getTitle)).startsWith("(2 waiting"));

    app.click("Inbox")
        .see(
            "Needs you",
            "Work  ·  Delete my scratch",
            "At most 4 min",
            "rm -rf",
            "Home  ·  Tidy up",
            "New since you last looked",
            "Home  ·  Disk report",
            "A job has a result");
    app.click("Allow once")
        .seeNo("Work  ·  Delete my scratch folder\nAt most")
        .see("Home  ·  Tidy up", "Work  ·  Delete my scratch", "The command ran.");

    app.click("Deny").seeNo("Needs you").see("Home  ·  Tidy up", "The command was not run.");
    app.click("Dismiss all").see("Nothing needs you");
    assertThat(upgrades).hasValue(0);
  }

  @Test
  void aMessageGoesWhileAnotherGatewayIsOnScreenAndADeadOneHoldsUpNothing() {
    toWork.refuse(true);
    toWork.reset();
    app.say("for work").see("Waiting to send");
    app.choose("Next Gateway").say("for home").see("You said: for home");
    app.click("Inbox").see("Wakeline cannot reach “Work”").seeNo("Nothing needs you");

    toWork.refuse(false);

    app.see("Work  ·  for work", "You said: for work")
        .click("Open chat")
        .see("You said: for work")
        .seeNo("for home");
  }

  @Test
  void switchingGatewayInAnotherPaneLeavesItsOpenChatUnattached() {
    app.say("at work").see("You said: at work", "see an error.").click("Home").click("Inbox");
    var reads = new AtomicInteger();
    toWork.setListener(chunk -> reads.addAndGet(contains(chunk, "/messages") ? 1 : 0));
    toWork.reset();
    app.click("Work").see("Nothing needs you");
    assertThat(reads).hasValue(0);

    app.click("Chat");
    AppRobot.eventually(() -> assertThat(reads).hasPositiveValue());
  }

  private static boolean contains(FaultRelay.Chunk chunk, String text) {
    return StandardCharsets.ISO_8859_1.decode(chunk.bytes().duplicate()).toString().contains(text);
  }

  @Test
  void aPausedGatewayIsLeftAloneUntilItIsResumed() {
    app.choose("Pause This Gateway").see("Paused").say("later").see("Waiting to send");
    AppRobot.eventually(() -> assertThat(toWork.openConnections()).isZero());
    app.click("Inbox").see("Wakeline is not watching these paused gateways: Work.").click("Chat");

    app.click("Resume").see("You said: later");
  }

  @Test
  void aMessageThatACommandLeftGoesWithoutARelaunch() throws IOException {
    try (var command =
        CoreServices.open(
            AppFolders.of(Map.of("WAKELINE_HOME", folder.resolve("app").toString())),
            ProcessKind.COMMAND_LINE)) {
      String id = command.savedConnections().findByName("Home").orElseThrow().id();
      var store =
          new SqliteChatStore(command.database(), Runnable::run, id, 0, ProcessKind.COMMAND_LINE);
      store.enqueue(
          new ChatRecord("left", ChatIds.NONE, "", false, Instant.now()),
          OutboxMessage.waiting("m", "from a script", Instant.now()),
          _ -> {});
    }

    app.click("Inbox").see("Home  ·  from a script", "You said: from a script");
  }

  @Test
  void oneSearchCoversBothAndSaysWhichItCouldNotReach() {
    try (var other = new SecondClient(home.url(), home.token())) {
      other.submit(
          "An unrelated opening line that makes the title, and only much later the aardvark");
      other.awaitReply("aardvark");
    }
    app.choose("Find…").fill("#search", "aardvark").see("Nothing found.");

    app.click("All gateways")
        .see("1 result.", "Home  ·  An unrelated")
        .fill("#search", "aardvark ")
        .see("1 result.\n");
    app.press(KeyCode.ENTER).see("You said: An unrelated", "Home\n", "Connected");

    toWork.refuse(true);
    toWork.reset();
    app.fill("#search", "aardvark later").see("“Work” was not searched.");
  }

  @Test
  void severalChatsArePinnedArchivedAndDeletedAtOnce() {
    for (String text : List.of("first", "second", "third")) {
      app.click("#new-chat").say(text).see("You said: " + text, "see an error.");
    }

    app.selectAlso("second")
        .see("2 selected")
        .click("Pin")
        .see("Pinned", "third", "Today", "first")
        // Chats that were used within the same two seconds can be listed in either order.
        .see("Pinned", "second", "Today");
    app.click("Archive")
        .seeNo("Pinned")
        .click("Archived chats")
        .see("Archived", "third")
        .see("Archived", "second");
    app.select("third")
        .selectAlso("second")
        .click("Delete…")
        .see("Delete 2 chats?", "“third”")
        .see("Delete 2 chats?", "“second”");
    app.click("Clear the selection").seeNo("Delete 2 chats?");
    app.selectAlso("second").click("Delete…").click("#confirm-delete");

    app.see("Archived chats appear here");
    try (var other = new WireClient(work.url(), work.token())) {
      assertThat(other.result("session.list", Map.of()).findValuesAsText("title"))
          .containsExactly("first");
    }
  }
}
