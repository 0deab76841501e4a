package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;
import wakeline.demo.wire.RefusalException;

/** Answers the calls that rewind and branch a chat, with Hermes's results and error codes. */
record HistoryMethods(SessionMethods chat, SessionRegistry sessions, DemoChatStore chats) {
  ObjectNode submit(RpcCall call) {
    if (call.params().has("truncate_before_row_id")) {
      if (!call.flag("confirm_truncate")) {
        throw new RefusalException(4029, "truncation parameters require confirm_truncate=true");
      }
      DemoChat stored = idle(call);
      long rowId = call.params().path("truncate_before_row_id").asLong();
      removeFrom(
          stored,
          prompts(stored).stream()
              .filter(row -> row.id() == rowId)
              .findAny()
              .orElseThrow(
                  () ->
                      new RefusalException(
                          4018, "target user message is no longer in session history")));
    }
    return chat.submit(call);
  }

  ObjectNode undo(RpcCall call) {
    DemoChat stored = idle(call);
    List<DemoChat.Row> prompts = prompts(stored);
    if (prompts.isEmpty()) {
      throw new RefusalException(4018, "no user messages to undo");
    }
    int count = call.text("arg").matches("[1-9]\\d{0,8}") ? Integer.parseInt(call.text("arg")) : 1;
    DemoChat.Row first = prompts.get(Math.max(0, prompts.size() - count));
    removeFrom(stored, first);
    return object("type", "prefill", "message", first.text());
  }

  /** Like Hermes, it copies what was said, and leaves the tool calls out. */
  ObjectNode branch(RpcCall call) {
    DemoChat parent = chat.live(call).chat();
    DemoChat copy = sessions.newChat();
    copy.source = parent.source;
    copy.title =
        IntStream.iterate(2, n -> n + 1)
            .mapToObj(n -> parent.title + " #" + n)
            .filter(title -> chats.byTitle(title).isEmpty())
            .findFirst()
            .orElseThrow();
    parent.rows.stream()
        .filter(row -> !row.role().equals("tool") && !row.text().isBlank())
        .forEach(
            row ->
                copy.rows.add(
                    new DemoChat.Row(
                        chats.nextRowId(),
                        row.role(),
                        row.text(),
                        row.timestamp(),
                        row.extra().deepCopy().without("tool_calls"))));
    chats.save(copy);
    sessions.listChanged();
    return object(
        "session_id",
        sessions.attach(sessions.open(copy), call.peer()).id(),
        "stored_session_id",
        copy.id,
        "title",
        copy.title);
  }

  private DemoChat idle(RpcCall call) {
    if (chat.live(call).running().isPresent()) {
      throw new RefusalException(4009, "session busy");
    }
    return chat.live(call).chat();
  }

  private static List<DemoChat.Row> prompts(DemoChat stored) {
    return stored.rows.stream()
        .filter(row -> row.role().equals("user") && !row.extra().has("display_kind"))
        .toList();
  }

  private void removeFrom(DemoChat stored, DemoChat.Row first) {
    stored.rows.subList(stored.rows.indexOf(first), stored.rows.size()).clear();
    chats.save(stored);
    sessions.listChanged();
  }
}
