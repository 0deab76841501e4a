package wakeline.chat.outbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.OutboxMessage.State.ACCEPTED;
import static wakeline.chat.model.OutboxMessage.State.CUT_OFF;
import static wakeline.chat.model.OutboxMessage.State.HELD;
import static wakeline.chat.model.OutboxMessage.State.REFUSED;
import static wakeline.chat.model.OutboxMessage.State.SENDING;
import static wakeline.chat.model.OutboxMessage.State.UNCONFIRMED;
import static wakeline.chat.model.OutboxMessage.State.WAITING;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.TestHistories;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;
import wakeline.chat.outbox.DeliveryEffect.Update;
import wakeline.chat.outbox.DeliveryEffect.Write;
import wakeline.chat.outbox.DeliveryInput.Add;
import wakeline.chat.outbox.DeliveryInput.Advance;
import wakeline.chat.outbox.DeliveryInput.CancelHold;
import wakeline.chat.outbox.DeliveryInput.ChatGone;
import wakeline.chat.outbox.DeliveryInput.FromPhase;
import wakeline.chat.outbox.DeliveryInput.Hold;
import wakeline.chat.outbox.DeliveryInput.LinkChanged;
import wakeline.chat.outbox.DeliveryInput.Release;
import wakeline.chat.outbox.DeliveryInput.RetryWrite;
import wakeline.chat.outbox.DeliveryInput.SnapshotArrived;
import wakeline.chat.outbox.DeliveryInput.TurnEnded;
import wakeline.chat.outbox.DeliveryInput.Withdraw;
import wakeline.chat.outbox.DeliveryInput.Written;
import wakeline.chat.outbox.DeliveryPhase.Answered;
import wakeline.chat.outbox.DeliveryPhase.AttemptSaved;
import wakeline.chat.outbox.DeliveryPhase.Done;
import wakeline.chat.outbox.DeliveryPhase.Failed;
import wakeline.chat.outbox.DeliveryPhase.Located;
import wakeline.chat.outbox.DeliveryPhase.Pong;
import wakeline.chat.outbox.DeliveryPhase.Report;
import wakeline.chat.outbox.DeliveryPhase.Uploaded;
import wakeline.chat.port.RemoteChat.Accepted;
import wakeline.chat.port.RemoteChat.MayHaveArrived;
import wakeline.chat.port.RemoteChat.NotTaken;
import wakeline.chat.port.RemoteChat.Refused;
import wakeline.chat.port.RemoteChat.SubmitResult;
import wakeline.chat.port.RemoteChat.Unconfirmed;
import wakeline.link.PingAck;
import wakeline.store.StoreResult;

/** The machine's transitions as tables. A row's result reads "messages | phase | effects". */
class DeliveryMachineTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private static final Attachment IMAGE = new Attachment("i", "a.png", "image/png", 1, "");
  private static final Attachment FILE = new Attachment("f", "a.txt", "text/plain", 1, "h");
  private static final List<Entry> HISTORY = List.of(new Entry.Prompt("go"), new Entry.Reply("ok"));
  private static final Pong PONG = new Pong(new PingAck(1, NOON), "new-id");
  private static final Failed DISK_FULL = new Failed("The disk is full.", true);
  private static final Failed LINK_DOWN = new Failed("The gateway is not connected.", false);
  private static final Advance ADVANCE = new Advance();
  private static final Release RELEASE = new Release("m", "go", _ -> {});
  private static final Withdraw WITHDRAW = new Withdraw("m", _ -> {});

  @TestFactory
  Stream<DynamicTest> sending() {
    return Stream.of(
        row(
            "a new message waits for the store",
            given().on(new Add(message(WAITING), _ -> {})),
            " | Idle | Insert"),
        row(
            "it is in the outbox once saved",
            given().on(new Add(message(WAITING), _ -> {})).written(true),
            "WAITING | Idle | NotifyChanged Reply"),
        row(
            "it is not if the store fails",
            given().on(new Add(message(WAITING), _ -> {})).written(false),
            " | Idle | Reply"),
        row("a ping comes first", pinging(), "WAITING | Pinging | Start"),
        row("a busy chat gets nothing", given(WAITING).busy().on(ADVANCE), "WAITING | Idle | "),
        row("a pause keeps it back", given(WAITING).paused().on(ADVANCE), "WAITING | Idle | "),
        row(
            "so does an earlier message",
            given(REFUSED, WAITING).on(ADVANCE),
            "REFUSED WAITING | Idle | "),
        row("one phase at a time", pinging().on(ADVANCE), "WAITING | Pinging | "),
        row("no pong, no attempt", pinging().report(LINK_DOWN), "WAITING | Idle | "),
        row("a pong saves the attempt", saving(), "SENDING | SavingAttempt | NotifyChanged Start"),
        row(
            "a hold during the ping wins",
            pinging().on(new Hold("m")).report(PONG),
            "HELD | Idle | "),
        row(
            "an old message is held",
            pinging().after(Duration.ofMinutes(61)).report(PONG),
            "HELD | Idle | NotifyChanged Update"),
        row("a saved attempt is submitted", submitting(), "SENDING | Submitting | Start"),
        row(
            "an unsaved one is not",
            saving().report(DISK_FULL),
            "WAITING | BackingOff | NotifyChanged Update Start"),
        row(
            "nor on an old pong",
            saving().report(new AttemptSaved(false)),
            "WAITING | Idle | NotifyChanged Update"),
        row(
            "nor into a turn",
            saving().busy().report(new AttemptSaved(true)),
            "WAITING | Idle | NotifyChanged Update"),
        row(
            "accepted",
            submitting().answer(new Accepted(false)),
            "ACCEPTED | Idle | NotifySubmitted NotifyChanged Update"),
        row(
            "refused",
            submitting().answer(new Refused("No.")),
            "REFUSED | Idle | NotifySubmitted NotifyChanged Update"),
        row(
            "unconfirmed",
            submitting().answer(new Unconfirmed("Maybe.")),
            "UNCONFIRMED | Idle | NotifySubmitted NotifyChanged Update"),
        row(
            "not taken",
            submitting().answer(new NotTaken()),
            "WAITING | BackingOff | NotifySubmitted NotifyChanged Update Start"),
        row(
            "the answer is lost",
            submitting().answer(new MayHaveArrived()),
            "SENDING | Idle | NotifySubmitted Update"),
        row(
            "a new link does not end a submit",
            submitting().on(new LinkChanged()),
            "SENDING | Submitting | "));
  }

  @TestFactory
  Stream<DynamicTest> doubt() {
    SnapshotArrived absent = new SnapshotArrived(snapshot(List.of(), null));
    SnapshotArrived present = new SnapshotArrived(snapshot(HISTORY, null));
    return Stream.of(
        row(
            "no repeat without an id",
            given(SENDING).withReceipts().on(ADVANCE),
            "SENDING | Idle | "),
        row("no repeat without receipts", given(withId(SENDING)).on(ADVANCE), "SENDING | Idle | "),
        row("a repeat with both", repeating(), "SENDING | Submitting | Start"),
        row(
            "an untaken repeat stays in doubt",
            repeating().answer(new NotTaken()),
            "SENDING | BackingOff | NotifySubmitted Update Start"),
        row(
            "so does a refused one",
            repeating().answer(new Refused("No.")),
            "UNCONFIRMED | Idle | NotifySubmitted NotifyChanged Update"),
        row(
            "found in the history",
            given(SENDING).on(present),
            "ACCEPTED | Idle | NotifyChanged Update"),
        row("found late", given(UNCONFIRMED).on(present), "ACCEPTED | Idle | NotifyChanged Update"),
        row(
            "missing for 1,499 ms",
            given(SENDING).on(absent).after(Duration.ofMillis(1499)).on(absent),
            "SENDING | Idle | "),
        row(
            "missing for 1,500 ms",
            given(SENDING).on(absent).after(Duration.ofMillis(1500)).on(absent),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "found by its receipt",
            given(withId(SENDING)).on(new SnapshotArrived(receipts(List.of(), Stage.QUEUED))),
            "ACCEPTED | Idle | NotifyChanged Update"),
        row(
            "its text is no receipt",
            given(withId(SENDING)).on(new SnapshotArrived(receipts(HISTORY))),
            "SENDING | Idle | "),
        row(
            "too old to repeat",
            given(withId(SENDING))
                .after(Duration.ofMinutes(61))
                .on(new SnapshotArrived(receipts(List.of()))),
            "HELD | Idle | NotifyChanged Update"),
        row(
            "a first prompt whose chat is unknown never ran",
            given(SENDING).on(new ChatGone(false)),
            "WAITING | Idle | NotifyChanged Update"),
        row(
            "unless the dialect has changed",
            given(SENDING).withReceipts().on(new ChatGone(false)),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "or the session has",
            given(SENDING).inSession("other").on(new ChatGone(false)),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "a vanished chat takes nothing",
            given(WAITING).on(new ChatGone(true)),
            "REFUSED | Idle | NotifyChanged Update"));
  }

  @TestFactory
  Stream<DynamicTest> endOfTheTurn() {
    GatewayChat stored = snapshot(HISTORY, null);
    GatewayChat empty = snapshot(List.of(), null);
    Entry summary = new Entry.Compaction("so far");
    GatewayChat compacted = snapshot(List.of(summary, new Entry.Prompt("go")), null);
    GatewayChat summarized = snapshot(List.of(summary), null);
    TurnEnded answered = ended("go", TurnEnding.ANSWERED, stored);
    return Stream.of(
        row("answered", given(ACCEPTED).on(answered), " | Idle | NotifyRemoved Delete"),
        row(
            "failed and stored",
            given(ACCEPTED).on(ended("go", TurnEnding.FAILED, stored)),
            " | Idle | NotifyRemoved Delete"),
        row(
            "failed and not stored",
            given(ACCEPTED).on(ended("go", TurnEnding.FAILED, empty)),
            "REFUSED | Idle | NotifyChanged Update"),
        row(
            "failed after a compaction that kept it",
            given(ACCEPTED).on(ended("go", TurnEnding.FAILED, compacted)),
            " | Idle | NotifyRemoved Delete"),
        row(
            "failed after a compaction that may have summarized it",
            given(ACCEPTED).on(ended("go", TurnEnding.FAILED, summarized)),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "an unknown end, and a copy that may be of an earlier prompt",
            given(ACCEPTED).on(ended("go", TurnEnding.UNKNOWN, compacted)),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "which leaves no doubt on a gateway with receipts",
            given(withId(ACCEPTED)).on(ended("go", TurnEnding.UNKNOWN, receipts(List.of(summary)))),
            " | Idle | NotifyRemoved Delete"),
        row(
            "cut off",
            given(ACCEPTED).on(ended("go", TurnEnding.CUT_OFF, stored)),
            "CUT_OFF | Idle | NotifyChanged Update"),
        row(
            "dropped from the queue",
            given(ACCEPTED).on(ended("other", TurnEnding.STOPPED, empty)),
            "UNCONFIRMED | Idle | NotifyChanged Update"),
        row(
            "still queued",
            given(withId(ACCEPTED))
                .on(ended("go", TurnEnding.ANSWERED, receipts(HISTORY, Stage.QUEUED))),
            "ACCEPTED | Idle | "),
        row(
            "lost by its receipt",
            given(withId(ACCEPTED))
                .on(ended("go", TurnEnding.CUT_OFF, receipts(HISTORY, Stage.LOST))),
            "CUT_OFF | Idle | NotifyChanged Update"),
        row(
            "rerun by the gateway",
            given(CUT_OFF).on(ended("", TurnEnding.ANSWERED, stored)),
            " | Idle | NotifyRemoved Delete"),
        row(
            "the next waits for the deletion",
            given(ACCEPTED, WAITING)
                .on(answered)
                .written(false)
                .on(ADVANCE)
                .report(PONG)
                .report(new AttemptSaved(true)),
            "WAITING | BackingOff | NotifyChanged Update Start"));
  }

  @TestFactory
  Stream<DynamicTest> theUsersDecisions() {
    RetryWrite retry = new RetryWrite("m", new StoreResult.Failed<>("The disk is full."));
    return Stream.of(
        row("hold", given(WAITING).on(new Hold("m")), "HELD | Idle | NotifyChanged Update"),
        row("too late to hold", submitting().on(new Hold("m")), "SENDING | Submitting | "),
        row(
            "cancel a hold",
            given(HELD).on(new CancelHold("m")),
            "WAITING | Idle | NotifyChanged Update"),
        row(
            "not of one that has left",
            given(withId(HELD)).on(new CancelHold("m")),
            "HELD | Idle | "),
        row(
            "a release waits for the store",
            given(REFUSED).on(RELEASE),
            "REFUSED | Idle | SaveRelease"),
        row(
            "a failed one changes nothing",
            given(REFUSED).on(RELEASE).written(false),
            "REFUSED | Idle | Reply"),
        row(
            "no retry overwrites it",
            given(REFUSED).on(RELEASE).on(retry),
            "REFUSED | Idle | TrackWrite"),
        row("any other write is retried", given(REFUSED).on(retry), "REFUSED | Idle | Update"),
        row(
            "sending again blocks the first try",
            given(UNCONFIRMED).on(RELEASE).written(true),
            "WAITING | Idle | BlockPrompt NotifyChanged Reply"),
        row(
            "an attempt with an id is resumed",
            given(withId(HELD)).on(RELEASE).written(true),
            "SENDING | Idle | NotifyChanged Reply"),
        row(
            "being found beats a release",
            given(UNCONFIRMED)
                .on(RELEASE)
                .on(new SnapshotArrived(snapshot(HISTORY, null)))
                .written(true),
            "ACCEPTED | Idle | Update Reply"),
        row(
            "withdrawing holds it at once",
            given(WAITING).on(WITHDRAW),
            "HELD | Idle | NotifyChanged Update SaveWithdrawal"),
        row(
            "discarding frees the chat",
            given(withId(CUT_OFF)).on(WITHDRAW).written(true),
            " | Idle | DiscardLostTurn TrackWrite NotifyRemoved Reply"),
        row("too late to withdraw", given(ACCEPTED).on(WITHDRAW), "ACCEPTED | Idle | Reply"));
  }

  @TestFactory
  Stream<DynamicTest> attachments() {
    return Stream.of(
        row("the upload comes first", uploading(), "WAITING | Uploading | Start"),
        row(
            "its handle is saved",
            uploading().report(new Uploaded("h")),
            "WAITING | Idle | Update"),
        row(
            "a hold cancels it",
            uploading().on(new Hold("m")),
            "HELD | Idle | NotifyChanged Update Cancel"),
        row("so does a new link", uploading().on(new LinkChanged()), "WAITING | Idle | Cancel"),
        row(
            "a cancelled one's report is dropped",
            uploading().on(new LinkChanged()).on(ADVANCE).on(new FromPhase(1, new Uploaded("h"))),
            "WAITING | Uploading | "),
        row(
            "a failure is tried again",
            uploading().report(LINK_DOWN),
            "WAITING | TransferFailed | Start"),
        row(
            "but not a third",
            uploading().failAndRetry().failAndRetry().report(LINK_DOWN),
            "REFUSED | Idle | NotifyChanged Update Start Cancel"),
        row(
            "an image is saved before it is staged",
            uploaded().on(ADVANCE),
            "WAITING | SavingStaged | Start"),
        row("the ping follows the staging", staged().on(ADVANCE), "WAITING | Pinging | Start"),
        row(
            "a new link makes it start over",
            staged().on(new LinkChanged()).on(ADVANCE),
            "WAITING | Unstaging | Start"),
        row(
            "a withdrawn image is unstaged",
            staged().on(WITHDRAW).written(true).on(ADVANCE),
            " | Unstaging | Start"),
        row(
            "and then deleted",
            staged().on(WITHDRAW).written(true).on(ADVANCE).report(new Done()).on(ADVANCE),
            " | Idle | DeleteUpload"));
  }

  @TestFactory
  Stream<DynamicTest> filesAndTheFolder() {
    return Stream.of(
        row("an uploaded file is looked for", locating(), "WAITING | Locating | Start"),
        row("the ping follows", located().on(ADVANCE), "WAITING | Pinging | Start"),
        row(
            "a copy's handle is saved",
            locating().report(new Located(List.of(FILE.withHandle("copy")))),
            "WAITING | SavingStaged | Update Start"),
        row(
            "another folder makes it start over",
            located().inFolder("/other").on(ADVANCE),
            "WAITING | Locating | Start"),
        row(
            "a message does not go without its file",
            locating().report(new Failed("Gone.", true)),
            "REFUSED | Idle | NotifyChanged Update Start Cancel"));
  }

  private static DynamicTest row(String name, Machine machine, String expected) {
    return DynamicTest.dynamicTest(name, () -> assertThat(machine.describe()).isEqualTo(expected));
  }

  private static Machine pinging() {
    return given(WAITING).on(ADVANCE);
  }

  private static Machine saving() {
    return pinging().report(PONG);
  }

  private static Machine submitting() {
    return saving().report(new AttemptSaved(true));
  }

  private static Machine repeating() {
    return given(withId(SENDING)).withReceipts().on(ADVANCE);
  }

  private static Machine uploading() {
    return given(message(WAITING).withAttachments(List.of(IMAGE))).on(ADVANCE);
  }

  private static Machine uploaded() {
    return uploading().report(new Uploaded("h"));
  }

  private static Machine staged() {
    return uploaded().on(ADVANCE).report(new Done()).report(new Done());
  }

  private static Machine locating() {
    return given(message(WAITING).withAttachments(List.of(FILE))).on(ADVANCE);
  }

  private static Machine located() {
    return locating().report(new Located(List.of(FILE))).report(new Done()).report(new Done());
  }

  private static Machine given(State... states) {
    List<OutboxMessage> messages = new ArrayList<>();
    for (State state : states) {
      messages.add(message(messages.isEmpty() ? "m" : "later", state, ""));
    }
    return new Machine(messages);
  }

  private static Machine given(OutboxMessage message) {
    return new Machine(List.of(message));
  }

  private static OutboxMessage message(State state) {
    return message("m", state, "");
  }

  private static OutboxMessage withId(State state) {
    return message("m", state, "id");
  }

  private static OutboxMessage message(String id, State state, String submissionId) {
    return OutboxMessage.waiting(id, "go", NOON)
        .sending(HistoryPosition.START, "live", submissionId)
        .withState(state, "");
  }

  private static TurnEnded ended(String prompt, TurnEnding ending, GatewayChat snapshot) {
    return new TurnEnded(new TurnResult(prompt, ending, "", ""), snapshot);
  }

  private static GatewayChat receipts(List<Entry> history, Stage... stage) {
    return snapshot(
        history, new Receipts(stage.length == 0 ? Map.of() : Map.of("id", stage[0]), null));
  }

  private static GatewayChat snapshot(List<Entry> history, Receipts receipts) {
    var snapshot =
        new ChatSnapshot(
            new ChatIds("stored", "live"),
            "",
            false,
            null,
            "",
            "",
            List.of(),
            receipts,
            Usage.UNKNOWN);
    return new GatewayChat(snapshot, TestHistories.rows(history));
  }

  /** Steps the machine, and remembers the last step's effects. */
  private static final class Machine {
    private DeliveryState state;
    private List<DeliveryEffect> effects = List.of();
    private Write awaitedWrite;
    private Duration elapsed = Duration.ZERO;
    private boolean idle = true;
    private boolean receipts;
    private SendPause pause = SendPause.NONE;
    private String liveId = "live";
    private String folder = "/work";

    Machine(List<OutboxMessage> messages) {
      state = DeliveryState.restored(messages, List.of());
    }

    Machine on(DeliveryInput input) {
      var status = new ChatStatus(true, idle, pause, receipts, true, liveId, folder, List.of());
      var time = new DeliveryMachine.Time(NOON.plus(elapsed), elapsed);
      DeliveryMachine.Step step = DeliveryMachine.step(state, input, status, time);
      state = step.state();
      effects = step.effects();
      for (DeliveryEffect effect : effects) {
        if (effect instanceof Write write && !(write instanceof Update)) {
          awaitedWrite = write;
        }
      }
      return this;
    }

    Machine report(Report report) {
      return on(new FromPhase(state.phaseNumber(), report));
    }

    Machine answer(SubmitResult result) {
      return report(new Answered(result));
    }

    Machine failAndRetry() {
      return report(LINK_DOWN).report(new Done()).on(ADVANCE);
    }

    Machine written(boolean saved) {
      return on(
          new Written(
              awaitedWrite,
              saved ? new StoreResult.Ok<>(message(WAITING)) : new StoreResult.Failed<>("No.")));
    }

    Machine after(Duration time) {
      elapsed = elapsed.plus(time);
      return this;
    }

    Machine busy() {
      idle = false;
      return this;
    }

    Machine paused() {
      pause = pause.withReason("Wait.");
      return this;
    }

    Machine withReceipts() {
      receipts = true;
      return this;
    }

    Machine inSession(String id) {
      liveId = id;
      return this;
    }

    Machine inFolder(String path) {
      folder = path;
      return this;
    }

    String describe() {
      return String.join(
          " | ",
          state.messages().stream().map(it -> it.state().name()).collect(joining(" ")),
          state.phase().getClass().getSimpleName(),
          effects.stream().map(it -> it.getClass().getSimpleName()).collect(joining(" ")));
    }
  }
}
