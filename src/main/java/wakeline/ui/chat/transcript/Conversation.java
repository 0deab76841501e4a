package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.RequestCard;
import wakeline.chat.view.Wait;
import wakeline.chat.view.WaitText;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.transcript.ConversationPart.Missing;
import wakeline.ui.chat.transcript.ConversationPart.Note;
import wakeline.ui.chat.transcript.ConversationPart.Phase;
import wakeline.ui.chat.transcript.ConversationPart.Recorded;
import wakeline.ui.chat.transcript.ConversationPart.Unsent;

/**
 * Numbers the parts of a chat so that each message appears once, whether it is in the outbox, the
 * running turn or the history. A part of the running turn already has the position that it will
 * have in the history, so a selection or an open card outlasts the turn. The cost of creating a
 * conversation does not depend on the length of the history.
 */
final class Conversation {
  private static final String GAP_NOTE =
      "The connection dropped during this turn. Any steps missing here appear when it ends.";

  private static final String NOT_HERE = "Earlier messages are not on this computer";

  /** A to-do list further from the end than this does not count as the current one. */
  private static final int MAX_TODO_DISTANCE = 100;

  private final ChatView chat;
  private final int historyEnd;
  private final List<ConversationPart> tail = new ArrayList<>();
  private final int todoPosition;

  Conversation(ChatView chat) {
    this.chat = chat;
    List<OutboxMessage> pending = new ArrayList<>(chat.outbox());
    Optional<OutboxMessage> latestPrompt =
        pending.stream().filter(this::isLatestPrompt).findFirst();
    latestPrompt.ifPresent(pending::remove);
    historyEnd =
        first()
            + chat.history().size()
            - (latestPrompt.filter(this::isAlsoInHistory).isPresent() ? 1 : 0);
    latestPrompt.map(this::unsent).ifPresent(tail::add);
    if (chat.running() != null) {
      addRunningTurn(chat.running(), latestPrompt.isPresent());
    } else if (chat.lastResult() != null && chat.lastResult().ending() != TurnEnding.ANSWERED) {
      addUnfinishedTurn(chat.lastResult());
    }
    List<BackgroundTask> unplaced = tasksOf("").stream().filter(BackgroundTask::mayRun).toList();
    if (!unplaced.isEmpty()) {
      tail.add(new ConversationPart.Tasks(unplaced));
    }
    pending.forEach(message -> tail.add(unsent(message)));
    todoPosition = findTodos();
  }

  String id() {
    return chat.id();
  }

  /** Returns the first position that has been read from the disk. */
  int first() {
    return chat.earlier();
  }

  /** Returns the position at the top of the scroll bar, which may still be on the disk. */
  int start() {
    return chat.loading() ? Math.min(0, first()) : first();
  }

  boolean isEmpty() {
    return end() == first();
  }

  /**
   * Maps these positions to those of a later state. Filling a gap moves the parts above it, and
   * leaves the parts below it in place.
   */
  IntUnaryOperator positionsIn(Conversation next) {
    int shift = next.first() - first();
    for (int position = historyEnd - 1; shift != 0 && position >= first(); position--) {
      if (chat.history().get(position - first()) instanceof Entry.Gap gap
          && !next.hasGapAt(position, gap)) {
        int filled = position;
        return old -> old < filled ? old + shift : old;
      }
    }
    return IntUnaryOperator.identity();
  }

  private boolean hasGapAt(int position, Entry.Gap gap) {
    return position >= first()
        && position < historyEnd
        && chat.history().get(position - first()).equals(gap);
  }

  int end() {
    return historyEnd + tail.size();
  }

  /** Returns whether the part is loaded, or is known not to exist. */
  boolean hasLoaded(int position) {
    return !chat.loading() || (position >= first() && position < historyEnd);
  }

  ConversationPart at(int position) {
    ConversationPart part = plainAt(position);
    return part instanceof Recorded(Entry.Tool tool, Phase phase, Instant at, _)
        ? new Recorded(
            tool,
            position == todoPosition ? Phase.CURRENT : phase,
            at,
            tool.id().isEmpty() ? List.of() : tasksOf(tool.id()))
        : part;
  }

  private List<BackgroundTask> tasksOf(String callId) {
    return chat.tasks().stream().filter(task -> task.callId().equals(callId)).toList();
  }

  /** Returns whether the agent's name goes above this part. */
  boolean opensReply(int position) {
    return plainAt(position).isFromAgent()
        && (position == first() || !plainAt(position - 1).isFromAgent());
  }

  private ConversationPart plainAt(int position) {
    if (position >= historyEnd) {
      return tail.get(position - historyEnd);
    }
    HistoryRow row = chat.rows().get(position - first());
    return row.entry() instanceof Entry.Gap gap
        ? new Missing(gap, gapStatus())
        : new Recorded(row.entry(), Phase.PAST, row.at());
  }

  private String gapStatus() {
    Wait wait = chat.waiting().orElse(Wait.of(Wait.Reason.DISK));
    return switch (wait.reason()) {
      case OLDER_ROWS -> WaitText.of(wait);
      case LINK, OTHER_TRANSFER -> NOT_HERE + "  ·  " + WaitText.of(wait);
      default -> NOT_HERE;
    };
  }

  private Unsent unsent(OutboxMessage message) {
    if (message.state() != State.WAITING) {
      return new Unsent(message, "");
    }
    List<OutboxMessage> earlier = chat.outbox().subList(0, chat.outbox().indexOf(message));
    if (earlier.stream().anyMatch(it -> it.state().needsUser())) {
      return new Unsent(message, "An earlier message needs your decision");
    }
    return earlier.stream().anyMatch(it -> it.state().isUnsent())
        ? new Unsent(message, "An earlier message goes first")
        : new Unsent(message, chat.waiting().map(WaitText::of).orElse(""));
  }

  private int findTodos() {
    for (int position = end() - 1;
        position >= Math.max(first(), end() - MAX_TODO_DISTANCE);
        position--) {
      if (plainAt(position) instanceof Recorded(Entry.Tool tool, _, _, _)
          && !tool.todos().isEmpty()) {
        return position;
      }
    }
    return Integer.MIN_VALUE;
  }

  private boolean isLatestPrompt(OutboxMessage message) {
    String prompt = chat.running() == null ? "" : chat.running().prompt().strip();
    return List.of(State.SENDING, State.ACCEPTED, State.CUT_OFF).contains(message.state())
        && (prompt.isEmpty() || prompt.equals(message.text().strip()));
  }

  /** Both the gateway and the outbox keep the prompt of a turn that was cut off or is rerun. */
  private boolean isAlsoInHistory(OutboxMessage message) {
    boolean isRepeat = message.position().lastPrompt().endsWith(message.text().strip());
    return (message.state() == State.CUT_OFF || (message.state() == State.ACCEPTED && !isRepeat))
        && !chat.history().isEmpty()
        && chat.history().getLast().equals(new Entry.Prompt(message.text().strip()));
  }

  private void addRunningTurn(ChatView.Running turn, boolean promptShown) {
    boolean waitsForUser = chat.requests().stream().anyMatch(RequestCard::waits);
    if (!promptShown && !turn.prompt().isEmpty()) {
      tail.add(new Recorded(new Entry.Prompt(turn.prompt()), Phase.PAST, turn.seenAt()));
    }
    List<Entry> entries = turn.entries();
    for (int i = 0; i < entries.size(); i++) {
      boolean waits = waitsForUser && entries.get(i) instanceof Entry.Tool tool && tool.running();
      Phase phase = i == entries.size() - 1 ? Phase.GROWING : Phase.PAST;
      tail.add(new Recorded(entries.get(i), waits ? Phase.WAITING : phase, turn.seenAt()));
    }
    if (entries.isEmpty() && !waitsForUser) {
      tail.add(new Note(Kind.NOTE, "Working…"));
    }
    if (turn.gap()) {
      tail.add(new Note(Kind.NOTE, GAP_NOTE));
    }
  }

  private void addUnfinishedTurn(TurnResult result) {
    if (result.ending() == TurnEnding.STOPPED && isFollowedByAnswer(result)) {
      return;
    }
    // The gateway may keep nothing of an unfinished reply.
    List<Entry> history = chat.history();
    boolean kept =
        !history.isEmpty()
            && (history.getLast() instanceof Entry.Reply
                || history.getLast() instanceof Entry.Tool);
    if (!kept && !result.reply().isBlank()) {
      tail.add(new Recorded(new Entry.Reply(result.reply()), Phase.PAST, Instant.EPOCH));
    }
    String message =
        switch (result.ending()) {
          case STOPPED -> "The turn was stopped. " + result.problem();
          case CUT_OFF -> "The gateway went down during this turn.";
          case UNKNOWN ->
              result.problem().isEmpty()
                  ? "The gateway has no record of how this turn ended, so the reply may be incomplete."
                  : "The gateway reported an error during this turn. " + result.problem();
          case FAILED, ANSWERED ->
              result.problem().isEmpty()
                  ? "The turn ended without an answer."
                  : "The turn failed. " + result.problem();
        };
    boolean failed = result.ending() == TurnEnding.FAILED || result.ending() == TurnEnding.CUT_OFF;
    tail.add(new Note(failed ? Kind.FAILURE : Kind.NOTE, message.strip()));
  }

  /** Steering can run as a turn of its own, and be over before the stop has been reported. */
  private boolean isFollowedByAnswer(TurnResult result) {
    List<HistoryRow> rows = chat.rows();
    return !rows.isEmpty()
        && rows.getLast().mark() == HistoryRow.Mark.ANSWERED
        && !HistoryPosition.containsPrompt(HistoryPosition.of(rows).lastPrompt(), result.prompt());
  }
}
