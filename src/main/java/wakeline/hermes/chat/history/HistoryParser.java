package wakeline.hermes.chat.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.hermes.chat.common.ToolCallParser;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.io.Json;

/** Turns one page of stored messages into rows, and marks how each turn began and ended. */
final class HistoryParser {
  private static final String BROKEN_REPLY = "The model's answer broke off.";

  /** Hermes adds messages of these display kinds without starting a turn. */
  private static final Set<String> PASSIVE_KINDS =
      Set.of("hidden", "model_switch", "personality_switch");

  private static final Pattern STEERING =
      Pattern.compile("(?s)\\[OUT-OF-BAND USER MESSAGE[^\\n]*](.*)\\[/OUT-OF-BAND USER MESSAGE]");

  /** Hermes closes a failed turn with one of these replies. */
  private static final Pattern FAILURE =
      Pattern.compile(
          "Your request was not processed\\. |This turn did not complete\\. |I apologize, but I encountered ");

  private static final Pattern INTERRUPTION =
      Pattern.compile("Operation interrupted[.: ]|\\[This response was interrupted by a user");

  private final ToLongFunction<StoredMessage> ids;
  private final List<HistoryRow> rows = new ArrayList<>();

  /** Holds the calls so far by their ids, because a result does not repeat its arguments. */
  private final Map<String, JsonNode> calls = new HashMap<>();

  private HistoryParser(ToLongFunction<StoredMessage> ids) {
    this.ids = ids;
  }

  static List<HistoryRow> parse(List<StoredMessage> messages, ToLongFunction<StoredMessage> ids) {
    var parser = new HistoryParser(ids);
    messages.forEach(parser::read);
    return List.copyOf(parser.rows);
  }

  private void read(StoredMessage message) {
    message.summary().ifPresent(it -> add(message, new Entry.Compaction(it), Mark.NONE));
    switch (message.role()) {
      case "user" -> readUser(message);
      case "assistant" -> readAssistant(message);
      case "tool" -> readToolResult(message);
      case "system" -> addNotice(message, Mark.NONE);
      default -> {}
    }
  }

  private void readUser(StoredMessage message) {
    Matcher steering = STEERING.matcher(message.text());
    if (steering.matches()) {
      add(message, new Entry.Prompt(steering.group(1).strip()), Mark.NONE);
      return;
    }
    String kind = message.displayKind();
    InsertedTextParser.Parts parts = InsertedTextParser.parse(message.text());
    if (parts.hasPrompt()
        && !InsertedTextParser.USERS_KINDS.contains(kind)
        && message.summary().isEmpty()) {
      addNotice(message, PASSIVE_KINDS.contains(kind) ? Mark.NONE : Mark.STARTED);
      return;
    }
    boolean opens =
        parts.opensTurn()
            && !kind.equals("steer")
            && !message.metadata().path("_queued_prompt").booleanValue();
    for (Entry entry : parts.entries()) {
      boolean first = opens && (entry instanceof Entry.Prompt || !parts.hasPrompt());
      add(message, entry, first ? Mark.STARTED : Mark.NONE);
      opens &= !first;
    }
  }

  private void readAssistant(StoredMessage message) {
    JsonNode json = message.json();
    json.path("tool_calls").forEach(it -> calls.put(Json.text(it, "id"), it.path("function")));
    String reasoning = Json.text(json, "reasoning", "reasoning_content").strip();
    if (!reasoning.isEmpty()) {
      add(message, new Entry.Reasoning(reasoning, Duration.ZERO), Mark.NONE);
    }
    String text = message.text();
    // A message that Hermes writes in the model's name has no finish reason.
    boolean byHermes = Json.text(json, "finish_reason").isEmpty();
    Mark mark = ending(message);
    if (message.displayKind().equals("failed_turn")
        || (byHermes && FAILURE.matcher(text).lookingAt())) {
      String error = Json.text(message.metadata(), "error");
      add(message, new Entry.Note(error.isEmpty() ? text : error), Mark.FAILED);
    } else if (text.equals("(empty)") && mark != Mark.CONTINUED) {
      add(message, new Entry.Note(TurnEventParser.NO_REPLY), Mark.FAILED);
    } else if (byHermes && INTERRUPTION.matcher(text).lookingAt()) {
      add(message, new Entry.Notice("Interrupted", text), Mark.STOPPED);
    } else if (text.isEmpty()) {
      if (mark == Mark.FAILED) {
        add(message, new Entry.Note(BROKEN_REPLY), mark);
      }
    } else if (message.displayKind().isEmpty() || message.summary().isPresent()) {
      add(message, new Entry.Reply(text), mark);
    } else {
      addNotice(message, mark == Mark.STOPPED ? mark : Mark.NONE);
    }
  }

  private static Mark ending(StoredMessage reply) {
    if (reply.metadata().path("interrupted").booleanValue()) {
      return Mark.STOPPED;
    }
    if (!reply.json().path("tool_calls").isEmpty()) {
      return Mark.CONTINUED;
    }
    return switch (Json.text(reply.json(), "finish_reason")) {
      case "stop", "end_turn" -> Mark.ANSWERED;
      case "length", "incomplete", "content_filter", "error" -> Mark.FAILED;
      default -> Mark.NONE;
    };
  }

  private void readToolResult(StoredMessage message) {
    JsonNode function =
        calls.getOrDefault(Json.text(message.json(), "tool_call_id"), Json.object());
    add(message, ToolCallParser.fromStored(message.json(), function, message.text()), Mark.NONE);
  }

  private void addNotice(StoredMessage message, Mark mark) {
    if (!message.text().isEmpty()) {
      add(message, new Entry.Notice("Added by Hermes", message.text()), mark);
    }
  }

  private void add(StoredMessage message, Entry entry, Mark mark) {
    String submissionId = Json.text(message.metadata(), "submission_id");
    rows.add(new HistoryRow(ids.applyAsLong(message), message.at(), entry, mark, submissionId));
  }
}
