package wakeline.ui.chat.transcript;

import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.ui.chat.line.LineStyle;

/** One message, card or remark of a conversation. Equal parts have equal lines. */
sealed interface ConversationPart {

  /** What "Copy message" gives. */
  String source();

  /** Whether it is on the agent's side, below its name. */
  boolean isFromAgent();

  /** How an entry stands to the present. */
  enum Phase {
    PAST,
    /** More of it may come. */
    GROWING,
    /** A tool call that waits for the user. */
    WAITING,
    /** The newest to-do list. */
    CURRENT
  }

  /** An entry of the history or of the running turn. */
  record Recorded(Entry entry, Phase phase) implements ConversationPart {
    @Override
    public String source() {
      return switch (entry) {
        case Entry.Prompt(String text) -> text;
        case Entry.Reply(String text) -> text.strip();
        case Entry.Note(String text) -> text;
        case Entry.Reasoning thought -> thought.text().strip();
        case Entry.Tool tool -> tool.result().isEmpty() ? tool.detail() : tool.result();
      };
    }

    @Override
    public boolean isFromAgent() {
      return !(entry instanceof Entry.Prompt);
    }
  }

  /** A message in the outbox. */
  record Unsent(OutboxMessage message) implements ConversationPart {
    @Override
    public String source() {
      return message.text();
    }

    @Override
    public boolean isFromAgent() {
      return false;
    }
  }

  /** Our own word on a turn. */
  record Note(LineStyle.Kind kind, String source) implements ConversationPart {
    @Override
    public boolean isFromAgent() {
      return true;
    }
  }
}
