package wakeline.hermes.chat.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.port.HistoryEditor;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.link.CallResult;

/**
 * The stored messages that a rewind would remove, read just before it. A row's id on this computer
 * is not always Hermes's own, and Hermes counts turns by rules of its own.
 */
public final class DroppedMessages {
  private static final int PAGE_SIZE = 20;

  /** Fetches one page of a history, from the newest. */
  interface Pages {
    void fetch(String cursor, int limit, Consumer<CallResult<MessagePage>> callback);
  }

  /** The prompt comes first. */
  private final List<StoredMessage> messages;

  private final boolean followsPrompt;

  private DroppedMessages(List<StoredMessage> all, int prompt) {
    messages = all.subList(prompt, all.size());
    followsPrompt =
        prompt > 0 && all.get(prompt - 1).displayKind().isEmpty() && isTyped(all.get(prompt - 1));
  }

  /** Reads them by {@code session.transcript}. */
  public static void read(
      SessionClient session, RewindTarget target, Consumer<CallResult<DroppedMessages>> callback) {
    Pages pages =
        (cursor, limit, onPage) ->
            session.lookUp(
                TranscriptCall.METHOD,
                new TranscriptCall(cursor, limit).params(session.params()),
                onPage,
                reply ->
                    onPage.accept(
                        cursor.equals(HistoryPage.NEWEST) || !reply.path("reset").booleanValue()
                            ? new CallResult.Ok<>(TranscriptCall.messagesIn(reply))
                            : new CallResult.Failed<>(HistoryEditor.MOVED_ON)));
    read(pages, target, callback);
  }

  static void read(
      Pages pages, RewindTarget target, Consumer<CallResult<DroppedMessages>> callback) {
    readFrom(pages, HistoryPage.NEWEST, List.of(), target, callback);
  }

  private static void readFrom(
      Pages pages,
      String cursor,
      List<StoredMessage> newer,
      RewindTarget target,
      Consumer<CallResult<DroppedMessages>> callback) {
    int limit = Math.clamp(4L * target.turns(), newer.isEmpty() ? 4 : PAGE_SIZE, 5 * PAGE_SIZE);
    pages.fetch(
        cursor,
        limit,
        CallResults.chain(
            callback,
            (MessagePage page) -> {
              List<StoredMessage> all =
                  Stream.concat(page.messages().stream(), newer.stream()).toList();
              var whole = new MessagePage(all, page.older(), page.keepsCompacted());
              List<HistoryRow> rows = whole.parse().rows();
              int prompt = all.stream().map(whole::idOf).toList().indexOf(target.promptId());
              boolean movedOn = !rows.isEmpty() && rows.getLast().id() != target.lastRowId();
              if (movedOn || (prompt < 0 && page.older().isEmpty())) {
                callback.accept(new CallResult.Failed<>(HistoryEditor.MOVED_ON));
              } else if (prompt <= 0 && !page.older().isEmpty()) {
                readFrom(pages, page.older(), all, target, callback);
              } else {
                callback.accept(new CallResult.Ok<>(new DroppedMessages(all, prompt)));
              }
            }));
  }

  /** Returns Hermes's own id of the prompt. */
  public long promptRowId() {
    JsonNode prompt = messages.getFirst().json();
    return prompt.path(prompt.has("row_id") ? "row_id" : "id").asLong();
  }

  /** Hermes 0.19 counts each message with the role {@code user} as a turn. */
  public long userMessages() {
    return messages.stream().filter(it -> it.role().equals("user")).count();
  }

  /**
   * Returns a number of turns that later versions cannot take for more than these messages. They
   * skip most of their own messages, and may have joined prompts that follow each other.
   */
  public long typedTurns() {
    return IntStream.range(0, messages.size())
        .filter(
            index ->
                messages.get(index).role().equals("user")
                    && (index == 0 || !messages.get(index - 1).role().equals("user")))
        .mapToObj(messages::get)
        .filter(DroppedMessages::isTyped)
        .count();
  }

  /** Returns whether later versions count the prompt as one turn with the one before it. */
  public boolean followsPrompt() {
    return followsPrompt;
  }

  private static boolean isTyped(StoredMessage message) {
    return message.role().equals("user")
        && InsertedTextParser.isTyped(message.text(), message.displayKind());
  }
}
