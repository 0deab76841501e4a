package wakeline.ui.chat.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.Wait;
import wakeline.ui.chat.line.LineStyle;

class ConversationTest {

  private static OutboxMessage message(String text, State state) {
    return new OutboxMessage(text, text, state, "", Instant.EPOCH, HistoryPosition.START, "", "");
  }

  private static List<String> lines(
      List<Entry> history, ChatView.Running running, TurnResult last, OutboxMessage... outbox) {
    var chat =
        new ChatView("id", "", "", history, running, last, List.of(outbox), List.of(), false, "");
    return lines(chat);
  }

  private static List<String> lines(ChatView chat) {
    var renderer = new PartRenderer(new Conversation(chat));
    return new HistoryWindow(1_000, 1_000)
            .around(TranscriptDocument.LineAddress.END, TranscriptDocument.NONE, renderer)
            .lines()
            .stream()
            .map(
                line ->
                    line.style().kind() == LineStyle.Kind.ACTIONS ? "[buttons]" : line.copyText())
            .filter(text -> !text.isEmpty())
            .toList();
  }

  @Test
  void theRunningPromptShowsOnceAheadOfItsReplyAndOfWhatWaits() {
    var running =
        new ChatView.Running("one", List.of(new Entry.Reply("Hel")), false, Instant.EPOCH);
    assertThat(
            lines(
                List.of(),
                running,
                null,
                message("one", State.ACCEPTED),
                message("two", State.WAITING)))
        .containsExactly(
            "You  ·  Accepted",
            "one",
            "Hermes",
            "Hel",
            "You  ·  Waiting to send",
            "two",
            "[buttons]");
  }

  @Test
  void aMessageQueuedBehindSomeoneElsesTurnComesAfterIt() {
    var running = new ChatView.Running("theirs", List.of(), false, Instant.EPOCH);
    assertThat(lines(List.of(), running, null, message("ours", State.ACCEPTED)))
        .containsExactly("You", "theirs", "Hermes", "Working…", "You  ·  Accepted", "ours");
  }

  @Test
  void aCutOffPromptShowsOnceWithWhatWasSaidOfItsReply() {
    var result = new TurnResult("go", TurnEnding.CUT_OFF, "1 2", "");
    assertThat(lines(List.of(new Entry.Prompt("go")), null, result, message("go", State.CUT_OFF)))
        .containsOnlyOnce("go")
        .containsSubsequence(
            "You  ·  Cut off", "[buttons]", "1 2", "The gateway went down during this turn.");
  }

  @Test
  void aPromptThatTheGatewayRerunsShowsOnceButARepeatShowsAgain() {
    List<Entry> history = List.of(new Entry.Prompt("go"));
    var running = new ChatView.Running("go", List.of(), false, Instant.EPOCH);
    var repeat =
        new OutboxMessage(
            "2", "go", State.ACCEPTED, "", Instant.EPOCH, HistoryPosition.counted(1, "go"), "", "");

    assertThat(lines(history, running, null, message("go", State.ACCEPTED))).containsOnlyOnce("go");
    assertThat(lines(history, running, null, repeat)).filteredOn("go"::equals).hasSize(2);
  }

  @Test
  void aCommandThatWasDeniedIsNotCalledRunning() {
    var denied =
        new Entry.Tool(
            "", "terminal", "Running rm a", false, "", "Denied", true, Duration.ZERO, List.of());

    assertThat(lines(List.of(denied), null, null)).contains("terminal  rm a  Failed");
  }

  @Test
  void anUnconfirmedMessageWarnsThatItMayStillRun() {
    assertThat(lines(List.of(), null, null, message("go", State.UNCONFIRMED)))
        .contains(
            "You  ·  Unconfirmed",
            "It can still arrive until the gateway has heard your decision.",
            "[buttons]");
  }

  private static List<String> lines(Wait wait, List<Entry> history, OutboxMessage... outbox) {
    return lines(
        new ChatView(
            "id",
            "",
            "",
            history.stream().map(HistoryRow::withoutId).toList(),
            null,
            null,
            List.of(outbox),
            List.of(),
            false,
            "",
            0,
            Usage.UNKNOWN,
            Optional.of(wait),
            List.of()));
  }

  @Test
  void whatTheGatewayInsertsIsFoldedAndHasNoSpeaker() {
    List<Entry> history =
        List.of(
            new Entry.Notice("Scheduled job", "You are running as a job."),
            new Entry.Reply("Done"),
            new Entry.Compaction("They talked."),
            new Entry.Reply("Again"));

    assertThat(lines(history, null, null))
        .containsExactly(
            "Scheduled job  Added by the gateway",
            "Hermes",
            "Done",
            "Compressed: the model has only a summary of what is above",
            "Summary  Added by the gateway",
            "Hermes",
            "Again");
  }

  @Test
  void missingMessagesShowTheProgressOfTheirTransferOrWhyThereIsNone() {
    List<Entry> history = List.of(new Entry.Gap("50"));

    assertThat(lines(new Wait(Wait.Reason.OLDER_ROWS, 48_300, 1_200), history))
        .containsExactly("Loading earlier messages (1,200 so far, 48 kB)");
    assertThat(lines(Wait.of(Wait.Reason.LINK), history))
        .containsExactly(
            "Earlier messages are not on this computer  ·  The gateway is not connected");
  }

  @Test
  void eachWaitingMessageSaysWhatItWaitsFor() {
    var attach = new Wait(Wait.Reason.ATTACH, 1_250_000, 0);

    assertThat(
            lines(attach, List.of(), message("one", State.WAITING), message("two", State.WAITING)))
        .containsSubsequence(
            "You  ·  Waiting to send  ·  The gateway is opening this chat (1.25 MB)",
            "You  ·  Waiting to send  ·  An earlier message goes first");
    assertThat(
            lines(attach, List.of(), message("one", State.REFUSED), message("two", State.WAITING)))
        .contains("You  ·  Waiting to send  ·  An earlier message needs your decision");
  }

  @Test
  void aGapIsMarkedWhileTheTurnRuns() {
    var running = new ChatView.Running("go", List.of(new Entry.Reply("1 2")), true, Instant.EPOCH);
    assertThat(lines(List.of(), running, null).getLast())
        .startsWith("The connection dropped during this turn.");
  }
}
