package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.Request;
import wakeline.inbox.InboxItem;
import wakeline.inbox.InboxItem.Kind;
import wakeline.io.Json;
import wakeline.simulation.gateway.SimulatedAgent;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;

/** What reaches the inbox from chats that are not on screen, and when it leaves. */
class InboxTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "CANONICAL"})
  void anotherClientsApprovalIsShownWithItsDeadlineAndAnsweredFromHere(Dialect dialect) {
    begin(dialect);
    world.startElsewhere("theirs", "delete 1");
    until(() -> inbox().stream().anyMatch(it -> it.deadline().isPresent()));
    InboxItem item = inbox().getFirst();
    assertThat(item.kind()).isEqualTo(Kind.APPROVAL);
    assertThat(item.deadline()).contains(item.at().plus(SimulatedAgent.ANSWER_TIMEOUT));

    answer(item, new Request.ApprovalAnswer(Request.Choice.ONCE));
    pass(90);

    assertThat(world.gateway.consents)
        .extracting(SimulatedGateway.Consent::command)
        .containsExactly(item.summary().text());
    assertThat(inbox())
        .extracting(InboxItem::kind, it -> it.summary().text())
        .containsExactly(tuple(Kind.REPLY, "Done."));
  }

  @Test
  void anotherClientsQuestionIsSeenWithinFiveSecondsAndAnsweredWithoutAttaching() {
    begin(Dialect.STANDALONE);
    pass(30);
    world.startElsewhere("theirs", "ask");
    pass(5);

    answer(inbox().getFirst(), new Request.QuestionAnswers(List.of(List.of("blue"))));
    pass(10);

    assertThat(lastRun().streamed).hasToString("Chose blue");
    assertThat(calls("session.resume") + calls("session.activate")).isZero();
  }

  @Test
  void onOldHermesAnotherClientKeepsItsStreamAndTheItemSaysWhereToAnswer() {
    beginAfterOneTurn(Dialect.OLD);
    world.chats.setOnScreen(false);
    pass(1);
    frames.clear();
    world.submitElsewhere(world.gateway.chats.getFirst(), "ask");
    world.network.reset();
    pass(40);

    assertThat(inbox())
        .singleElement()
        .satisfies(
            it ->
                assertThat(it.summary().text())
                    .contains("only from the program that started the turn"));
    assertThat(calls("session.resume") + calls("session.activate")).isZero();
  }

  @Test
  void anItemGoesWhenTheOtherClientAnswers() {
    begin(Dialect.STANDALONE);
    world.startElsewhere("theirs", "delete 1");
    until(() -> !inbox().isEmpty());

    String id = inbox().getFirst().card().orElseThrow().request().id();
    world
        .gateway
        .process()
        .received(
            world.anotherClient(),
            Json.object().put("id", id).set("result", Json.object().put("choice", "deny")));
    pass(3);

    assertThat(inbox()).noneMatch(it -> it.kind().needsUser());
    assertThat(headlines()).noneMatch(it -> it.contains("ran out of time"));
  }

  @Test
  void aRequestSurvivesARelaunchOfflineAndIsReportedOnceItHasExpired() {
    begin(Dialect.STANDALONE);
    world.startElsewhere("theirs", "delete 1");
    pass(10);
    world.network.goOffline();
    relaunch();
    pass(600);
    assertThat(inbox()).singleElement().satisfies(it -> assertThat(it.card()).isEmpty());
    assertThat(headlines()).containsExactly("Approval needed");

    comeOnline();
    pass(20);

    assertThat(headlines())
        .containsExactlyInAnyOrder(
            "An approval ran out of time, unless it was answered elsewhere", "Reply finished");
  }

  @Test
  void anAnswerIntoADeadLinkIsNotSentLater() {
    begin(Dialect.STANDALONE);
    world.startElsewhere("theirs", "delete 1");
    until(() -> !inbox().isEmpty());
    world.network.goOffline();

    answer(inbox().getFirst(), new Request.ApprovalAnswer(Request.Choice.ONCE));
    pass(60);
    comeOnline();
    pass(20);

    assertThat(world.gateway.consents).isEmpty();
    assertThat(inbox().getFirst().card().orElseThrow().note()).contains("not sent");
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void afterANightThereIsOneItemForEachJobAndChatAndNoneForABot(Dialect dialect) {
    beginAfterOneTurn(dialect);
    pass(70);
    world.network.goOffline();
    world.gateway.addChat("cron_daily_20260101_030000", "cron");
    world.gateway.addChat("theirs", "cli");
    world.gateway.addChat("bot", "telegram");
    world.gateway.store(
        world.gateway.addChat("cron_quiet_20260101_030000", "cron"), "assistant", "[SILENT]", "");
    for (int run = 0; run < 100; run++) {
      pass(300);
      world.gateway.addChat("cron_feed_20260101_%06d".formatted(run), "cron");
    }

    comeOnline();
    pass(30);

    assertThat(inbox())
        .extracting(InboxItem::kind, InboxItem::chatId)
        .containsExactlyInAnyOrder(
            tuple(Kind.JOB, "cron_feed_20260101_000099"),
            tuple(Kind.JOB, "cron_daily_20260101_030000"),
            tuple(Kind.REPLY, "theirs"));
    world.chats.open("theirs");
    pass(1);
    assertThat(inbox()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void aReplyThatTheUserWatchedNeverComesBackAsNews(Dialect dialect) {
    beginAfterOneTurn(dialect);
    pass(70);
    send("again");
    untilIdle();

    relaunch();
    openNew();
    pass(200);

    assertThat(inbox()).isEmpty();
  }

  @Test
  void aMessageThatNeedsADecisionStaysUntilItIsDecided() {
    beginAfterOneTurn(Dialect.OLD);
    world.network.goOffline();
    String id = send("late");
    pass(3_700);
    comeOnline();
    until(() -> !inbox().isEmpty());

    world.inbox.dismiss(inbox());
    pass(1);
    assertThat(inbox())
        .extracting(InboxItem::kind, it -> it.summary().text())
        .containsExactly(tuple(Kind.MESSAGE, "late"));

    world.chats.withdraw(chat, id, _ -> {});
    pass(1);
    assertThat(inbox()).isEmpty();
  }

  @Test
  void aQuietGatewayIsPolledRarelyAndAWorkingOneOften() {
    begin(Dialect.STANDALONE);
    pass(600);
    assertThat(calls("session.active_list")).isLessThanOrEqualTo(6);

    frames.clear();
    world.startElsewhere("theirs", "work 60");
    pass(60);

    assertThat(calls("session.active_list")).isBetween(25L, 35L);
  }

  @Test
  void aJobsResultIsFoundBehindANightOfSilentRuns() {
    awayWhileAJobRuns(100);

    assertThat(inbox())
        .extracting(InboxItem::chatId, it -> it.summary().headline())
        .containsExactly(tuple("cron_feed_20260101_000001", "A job has a result"));
  }

  @Test
  void behindTooManySilentRunsTheResultIsUnknown() {
    awayWhileAJobRuns(200);

    assertThat(headlines()).containsExactly("A job ran, but Wakeline cannot tell how it ended");
  }

  @Test
  void aFailedRunIsListedBesideTheResultOfTheRunBefore() {
    beginAfterOneTurn(Dialect.STANDALONE);
    pass(70);
    world.network.goOffline();
    world.gateway.addChat("cron_feed_20260101_000000", "cron");
    pass(600);
    world.gateway.store(
        world.gateway.addChat("cron_feed_20260101_000001", "cron"),
        "assistant",
        "[CRON_FAILURE]\nNo disk.",
        "");
    comeOnline();
    pass(30);

    assertThat(headlines()).containsExactlyInAnyOrder("A job failed", "A job has a result");
  }

  /** The job's first two runs have a result, and the others have none. */
  private void awayWhileAJobRuns(int runs) {
    beginAfterOneTurn(Dialect.STANDALONE);
    pass(70);
    world.network.goOffline();
    for (int run = 0; run < runs; run++) {
      pass(60);
      StoredChat stored = world.gateway.addChat("cron_feed_20260101_%06d".formatted(run), "cron");
      if (run > 1) {
        world.gateway.store(stored, "assistant", "[SILENT]", "");
      }
    }
    comeOnline();
    pass(60);
  }

  @Test
  void anotherClientsReplyIsReportedThoughItWasFetchedAheadFirst() {
    begin(Dialect.OLD);
    StoredChat theirs = world.gateway.addChat("theirs", "cli");
    pass(70);
    world.inbox.dismiss(inbox());
    world.gateway.addTurns(theirs, 1);
    world.chats.setFetchAhead(true);
    pass(120);

    assertThat(inbox()).extracting(InboxItem::chatId).containsExactly("theirs");
  }

  @Test
  void anItemGoesWhenItsChatIsDeletedElsewhere() {
    begin(Dialect.STANDALONE);
    StoredChat theirs = world.startElsewhere("theirs", "yes");
    until(() -> !inbox().isEmpty());

    world.gateway.chats.remove(theirs);
    world.gateway.process().announceChange();
    pass(30);

    assertThat(inbox()).isEmpty();
  }

  @Test
  void oldHermesCannotShowWhetherAnotherClientsTurnWaitsAndSaysSo() {
    begin(Dialect.OLD);
    world.startElsewhere("theirs", "work 60");
    pass(30);
    assertThat(world.chats.decisions().get().problem()).contains("waits for an approval");

    pass(60);
    assertThat(world.chats.decisions().get().problem()).isEmpty();
  }

  @Test
  void whatWasAnnouncedBeforeTheWindowListenedReachesIt() {
    begin(Dialect.STANDALONE);
    world.startElsewhere("theirs", "delete 1");
    until(() -> !inbox().isEmpty());

    InboxItem heard = resultOf(world.inbox::onAnnouncement);

    assertThat(heard.kind()).isEqualTo(Kind.APPROVAL);
  }

  private void answer(InboxItem item, Request.Answer answer) {
    world.chats.answer(item.chatId(), item.card().orElseThrow().request().id(), answer);
  }
}
