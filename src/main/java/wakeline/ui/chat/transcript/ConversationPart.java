package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.List;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.ui.chat.line.LineStyle;

/** One message, card or note of a conversation. Equal parts render as equal lines. */
sealed interface ConversationPart {

  /** Returns the text that "Copy message" copies. */
  String source();

  boolean isFromAgent();

  enum Phase {
    PAST,
    /** The entry is still streaming. */
    GROWING,
    /** The tool call waits for the user. */
    WAITING,
    /** The entry is the newest to-do list. */
    CURRENT
  }

  /**
   * An entry of the history or of the running turn.
   *
   * @param at when it was stored or its turn was first seen, or {@link Instant#EPOCH} if that is
   *     unknown
   * @param tasks what a tool call has left running
   */
  record Recorded(Entry entry, Phase phase, Instant at, List<BackgroundTask> tasks)
      implements ConversationPart {
    Recorded(Entry entry, Phase phase, Instant at) {
      this(entry, phase, at, List.of());
    }

    @Override
    public String source() {
      return switch (entry) {
        case Entry.Prompt(String text, _) -> text;
        case Entry.Reply(String text) -> text.strip();
        case Entry.Note(String text) -> text;
        case Entry.Notice notice -> notice.text();
        case Entry.Compaction(String summary) -> summary;
        case Entry.Gap _ -> "";
        case Entry.Reasoning thought -> thought.text().strip();
        case Entry.Tool tool -> tool.result().isEmpty() ? tool.detail() : tool.result();
      };
    }

    @Override
    public boolean isFromAgent() {
      return entry instanceof Entry.Reply
          || entry instanceof Entry.Reasoning
          || entry instanceof Entry.Tool;
    }
  }

  /** Messages that are not on this computer, and what is being done about that. */
  record Missing(Entry.Gap gap, String status) implements ConversationPart {
    @Override
    public String source() {
      return "";
    }

    @Override
    public boolean isFromAgent() {
      return false;
    }
  }

  /**
   * A message in the outbox.
   *
   * @param waitsFor why it is still waiting to be sent, or empty in any other state
   */
  record Unsent(OutboxMessage message, String waitsFor) implements ConversationPart {
    @Override
    public String source() {
      return message.text();
    }

    @Override
    public boolean isFromAgent() {
      return false;
    }
  }

  /** Tasks that may run, and whose tool call is not known. */
  record Tasks(List<BackgroundTask> tasks) implements ConversationPart {
    @Override
    public String source() {
      return "";
    }

    @Override
    public boolean isFromAgent() {
      return true;
    }
  }

  /** A note on a turn that Wakeline writes itself. */
  record Note(LineStyle.Kind kind, String source) implements ConversationPart {
    @Override
    public boolean isFromAgent() {
      return true;
    }
  }
}
