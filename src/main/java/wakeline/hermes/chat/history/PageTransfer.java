package wakeline.hermes.chat.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import wakeline.chat.port.RemoteChat.FetchFailed;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.chat.port.RemoteChat.StaleCursor;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestReader;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Makes the REST requests that one page takes, one after another, and reports how they end. */
final class PageTransfer implements Cancellable {
  /** Receives the one result of a transfer. */
  interface Listener {
    void onPage(MessagePage page);

    void onFailure(PageResult failure);

    /** Hermes has no stored chat of this id. */
    void onNotStored();

    /** The route has shown that it pages in the other way, so the transfer must start again. */
    void onOtherPaging();
  }

  private final RestReader rest;
  private final LongConsumer onBytes;
  private final Listener listener;
  private String storedId;
  private Cancellable request = Cancellable.NONE;
  private long bytes;

  PageTransfer(RestReader rest, String storedId, LongConsumer onBytes, Listener listener) {
    this.rest = rest;
    this.storedId = storedId;
    this.onBytes = onBytes;
    this.listener = listener;
  }

  /** Fetches messages. A route that takes {@code order} repeats it in its reply. */
  void messages(String query, boolean takesOrder, Consumer<List<StoredMessage>> callback) {
    get(
        "/messages?" + query,
        reply -> {
          if (!reply.path("messages").isArray()) {
            fail("The gateway's answer holds no messages.");
          } else if (reply.path("pagination").has("order") != takesOrder) {
            listener.onOtherPaging();
          } else {
            // This route follows a chat that a compaction has moved, and the chat's own does not.
            storedId = reply.has("session_id") ? Json.text(reply, "session_id") : storedId;
            callback.accept(reply.path("messages").valueStream().map(StoredMessage::of).toList());
          }
        });
  }

  /** Fetches the chat's own count of its messages, which comes with its whole system prompt. */
  void count(IntConsumer callback) {
    get("", reply -> callback.accept(reply.path("message_count").asInt()));
  }

  void finish(MessagePage page) {
    listener.onPage(page);
  }

  void finishStale() {
    listener.onFailure(new StaleCursor());
  }

  void fail(String reason) {
    listener.onFailure(new FetchFailed(reason));
  }

  @Override
  public void cancel() {
    request.cancel();
  }

  private void get(String suffix, Consumer<JsonNode> callback) {
    long earlier = bytes;
    request =
        rest.get(
            "/api/sessions/" + HermesRest.encode(storedId) + suffix,
            received -> {
              bytes = earlier + received;
              onBytes.accept(bytes);
            },
            result -> {
              switch (result) {
                case CallResult.Ok(JsonNode reply) -> callback.accept(reply);
                case CallResult.Rejected<?> it when it.code() == RestReader.CHAT_NOT_FOUND ->
                    listener.onNotStored();
                case CallResult.Rejected<?> rejected -> fail(rejected.message());
                case CallResult.Failed<?> failed -> fail(failed.message());
                case CallResult.MayHaveArrived<?> lost -> fail(lost.failure().message());
                case CallResult.NeverSent<?> _ -> fail(HistoryReader.NOT_CONNECTED);
              }
            });
  }
}
