package wakeline.ui.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.ChatView;
import wakeline.chat.Ending;
import wakeline.chat.Entry;
import wakeline.chat.Outgoing;
import wakeline.chat.Outgoing.State;
import wakeline.chat.RequestCard;
import wakeline.chat.TurnResult;
import wakeline.ui.chat.Line.Kind;

/** Lays a chat out as lines. Each message shows once, be it in the outbox, running or history. */
final class TranscriptLines {
  private static final String GAP_NOTE =
      "The link dropped during this turn. Any steps missing here appear when it ends.";

  private final List<Line> lines = new ArrayList<>();
  private final boolean waitsForUser;
  private boolean agentSpeaking;

  private TranscriptLines(ChatView chat) {
    waitsForUser = chat.requests().stream().anyMatch(RequestCard::waits);
  }

  /** The lines from this entry of the history on. The last is always an empty one. */
  static List<Line> of(ChatView chat, int firstEntry) {
    var layout = new TranscriptLines(chat);
    List<Outgoing> pending = new ArrayList<>(chat.outbox());
    Optional<Outgoing> lead = pending.stream().filter(it -> leads(it, chat)).findFirst();
    lead.ifPresent(pending::remove);

    List<Entry> history = chat.history();
    int end = history.size() - (lead.filter(it -> isLastIn(history, it)).isPresent() ? 1 : 0);
    history.subList(Math.min(firstEntry, end), end).forEach(layout::entry);
    lead.ifPresent(layout::outgoing);
    if (chat.running() != null) {
      layout.running(chat.running(), lead.isPresent());
    } else if (chat.lastResult() != null) {
      layout.ending(chat.lastResult(), history);
    }
    pending.forEach(layout::outgoing);
    layout.lines.add(Line.GAP);
    return List.copyOf(layout.lines);
  }

  /** Whether the message is the prompt of the latest turn. */
  private static boolean leads(Outgoing message, ChatView chat) {
    String prompt = chat.running() == null ? "" : chat.running().prompt().strip();
    return List.of(State.SENDING, State.ACCEPTED, State.CUT_OFF).contains(message.state())
        && (prompt.isEmpty() || prompt.equals(message.text().strip()));
  }

  /** The gateway keeps the prompt of a turn that was cut off, and so does the outbox. */
  private static boolean isLastIn(List<Entry> history, Outgoing message) {
    return message.state() == State.CUT_OFF
        && !history.isEmpty()
        && history.getLast().equals(new Entry.Prompt(message.text().strip()));
  }

  private void running(ChatView.Running turn, boolean promptShown) {
    if (!promptShown && !turn.prompt().isEmpty()) {
      entry(new Entry.Prompt(turn.prompt()));
    }
    turn.entries().forEach(this::entry);
    if (turn.entries().isEmpty() && !waitsForUser) {
      agent(Kind.NOTE, "Working…");
    }
    if (turn.gap()) {
      agent(Kind.NOTE, GAP_NOTE);
    }
  }

  private void ending(TurnResult result, List<Entry> history) {
    if (result.ending() == Ending.ANSWERED) {
      return;
    }
    // The gateway may keep nothing of an unfinished reply.
    if (history.isEmpty()
        || !(history.getLast() instanceof Entry.Reply || history.getLast() instanceof Entry.Tool)) {
      agent(Kind.AGENT, result.reply());
    }
    switch (result.ending()) {
      case STOPPED -> agent(Kind.NOTE, "The turn was stopped. " + result.problem());
      case CUT_OFF -> agent(Kind.FAILURE, "The gateway went down during this turn.");
      case FAILED ->
          agent(
              Kind.FAILURE,
              result.problem().isEmpty()
                  ? "The turn ended without an answer."
                  : "The turn failed. " + result.problem());
      case ANSWERED -> {}
    }
  }

  private void entry(Entry entry) {
    switch (entry) {
      case Entry.Prompt(String text) -> {
        user(Kind.USER_HEAD, "You", text);
        lines.add(new Line(Kind.USER_FOOT, ""));
      }
      case Entry.Reply(String text) -> agent(Kind.AGENT, text);
      case Entry.Note(String text) -> agent(Kind.NOTE, text);
      case Entry.Reasoning thought -> agent(Kind.NOTE, thought.text());
      case Entry.Tool tool -> {
        String state = !tool.running() ? "" : waitsForUser ? "(waiting for you)" : "(running)";
        agent(
            Kind.TOOL,
            String.join("  ", tool.name(), tool.detail().replaceAll("\\s+", " "), state));
      }
    }
  }

  private void outgoing(Outgoing message) {
    Kind head = message.state().needsUser() ? Kind.USER_ALERT : Kind.USER_HEAD;
    user(head, "You  ·  " + label(message.state()), message.text());
    add(Kind.USER_NOTE, (message.reason() + " " + caution(message.state())).strip());
    if (message.state().editable()) {
      lines.add(new Line(Kind.ACTIONS, "", message));
    }
    lines.add(new Line(Kind.USER_FOOT, ""));
  }

  private static String label(State state) {
    return switch (state) {
      case WAITING -> "Waiting to send";
      case HELD -> "On hold";
      case SENDING -> "Sending";
      case ACCEPTED -> "Accepted";
      case UNCONFIRMED -> "Unconfirmed";
      case CUT_OFF -> "Cut off";
      case REFUSED -> "Refused";
    };
  }

  private static String caution(State state) {
    return switch (state) {
      case UNCONFIRMED -> "If you send it again, the first may still run too.";
      case CUT_OFF ->
          "Hermes may join it to your next message, so later ones wait for your decision.";
      case WAITING, HELD, SENDING, ACCEPTED, REFUSED -> "";
    };
  }

  private void user(Kind head, String caption, String text) {
    lines.add(Line.GAP);
    lines.add(new Line(head, caption));
    add(Kind.USER, text);
    agentSpeaking = false;
  }

  private void agent(Kind kind, String text) {
    if (!agentSpeaking && !text.isBlank()) {
      lines.add(Line.GAP);
      lines.add(new Line(Kind.AGENT_HEAD, "Hermes"));
      agentSpeaking = true;
    }
    add(kind, text);
  }

  private void add(Kind kind, String text) {
    text.strip().lines().forEach(line -> lines.add(new Line(kind, line)));
  }
}
