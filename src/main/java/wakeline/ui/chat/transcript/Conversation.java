package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.RequestCard;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.transcript.ConversationPart.Phase;

/**
 * A chat as numbered parts, each message once, be it in the outbox, running or history. An entry's
 * place is its position in the history, and a running turn's are the places that they will have, so
 * a selection or an open card outlasts the turn. Making one costs nothing for the history.
 */
final class Conversation {
  private static final String GAP_NOTE =
      "The link dropped during this turn. Any steps missing here appear when it ends.";

  /** How far from the end a to-do list still counts as the current one. */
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
    latestPrompt.map(ConversationPart.Unsent::new).ifPresent(tail::add);
    if (chat.running() != null) {
      addRunningTurn(chat.running(), latestPrompt.isPresent());
    } else if (chat.lastResult() != null && chat.lastResult().ending() != TurnEnding.ANSWERED) {
      addUnfinishedTurn(chat.lastResult());
    }
    pending.forEach(message -> tail.add(new ConversationPart.Unsent(message)));
    todoPosition = findTodos();
  }

  String id() {
    return chat.id();
  }

  /** The first place that has been read from the disk. */
  int first() {
    return chat.earlier();
  }

  int end() {
    return historyEnd + tail.size();
  }

  /** Whether the part is here, or else is known not to exist. */
  boolean hasLoaded(int position) {
    return position >= first() && (position < historyEnd || !chat.loading());
  }

  ConversationPart at(int position) {
    ConversationPart part = plainAt(position);
    return position == todoPosition && part instanceof ConversationPart.Recorded recorded
        ? new ConversationPart.Recorded(recorded.entry(), Phase.CURRENT)
        : part;
  }

  /** Whether the agent's name goes above this part. */
  boolean opensReply(int position) {
    return plainAt(position).isFromAgent()
        && (position == first() || !plainAt(position - 1).isFromAgent());
  }

  private ConversationPart plainAt(int position) {
    return position < historyEnd
        ? new ConversationPart.Recorded(chat.history().get(position - first()), Phase.PAST)
        : tail.get(position - historyEnd);
  }

  private int findTodos() {
    for (int position = end() - 1;
        position >= Math.max(first(), end() - MAX_TODO_DISTANCE);
        position--) {
      if (plainAt(position) instanceof ConversationPart.Recorded(Entry.Tool tool, _)
          && !tool.todos().isEmpty()) {
        return position;
      }
    }
    return -1;
  }

  /** Whether the message is the prompt of the latest turn. */
  private boolean isLatestPrompt(OutboxMessage message) {
    String prompt = chat.running() == null ? "" : chat.running().prompt().strip();
    return List.of(State.SENDING, State.ACCEPTED, State.CUT_OFF).contains(message.state())
        && (prompt.isEmpty() || prompt.equals(message.text().strip()));
  }

  /**
   * The gateway keeps the prompt of a turn that was cut off or is rerun, and so does the outbox.
   */
  private boolean isAlsoInHistory(OutboxMessage message) {
    boolean isRepeat = message.position().lastPrompt().endsWith(message.text().strip());
    return (message.state() == State.CUT_OFF || (message.state() == State.ACCEPTED && !isRepeat))
        && !chat.history().isEmpty()
        && chat.history().getLast().equals(new Entry.Prompt(message.text().strip()));
  }

  private void addRunningTurn(ChatView.Running turn, boolean promptShown) {
    boolean waitsForUser = chat.requests().stream().anyMatch(RequestCard::waits);
    if (!promptShown && !turn.prompt().isEmpty()) {
      tail.add(new ConversationPart.Recorded(new Entry.Prompt(turn.prompt()), Phase.PAST));
    }
    List<Entry> entries = turn.entries();
    for (int i = 0; i < entries.size(); i++) {
      boolean waits = waitsForUser && entries.get(i) instanceof Entry.Tool tool && tool.running();
      Phase phase = i == entries.size() - 1 ? Phase.GROWING : Phase.PAST;
      tail.add(new ConversationPart.Recorded(entries.get(i), waits ? Phase.WAITING : phase));
    }
    if (entries.isEmpty() && !waitsForUser) {
      tail.add(new ConversationPart.Note(Kind.NOTE, "Working…"));
    }
    if (turn.gap()) {
      tail.add(new ConversationPart.Note(Kind.NOTE, GAP_NOTE));
    }
  }

  private void addUnfinishedTurn(TurnResult result) {
    // The gateway may keep nothing of an unfinished reply.
    List<Entry> history = chat.history();
    boolean kept =
        !history.isEmpty()
            && (history.getLast() instanceof Entry.Reply
                || history.getLast() instanceof Entry.Tool);
    if (!kept && !result.reply().isBlank()) {
      tail.add(new ConversationPart.Recorded(new Entry.Reply(result.reply()), Phase.PAST));
    }
    String message =
        switch (result.ending()) {
          case STOPPED -> "The turn was stopped. " + result.problem();
          case CUT_OFF -> "The gateway went down during this turn.";
          case FAILED, ANSWERED ->
              result.problem().isEmpty()
                  ? "The turn ended without an answer."
                  : "The turn failed. " + result.problem();
        };
    tail.add(
        new ConversationPart.Note(
            result.ending() == TurnEnding.STOPPED ? Kind.NOTE : Kind.FAILURE, message.strip()));
  }
}
