package wakeline.chat;

import java.time.Instant;

/**
 * What is kept of a chat besides its history and its outbox.
 *
 * @param id ours, and never changed: messages are bound to this and not to the gateway's ids
 * @param established whether the gateway has ever had a message in it. If so, a chat that it no
 *     longer knows is not created again, since the next message would lack its context
 */
public record ChatRecord(
    String id, ChatIds ids, String title, boolean established, Instant activeAt) {

  ChatRecord withIds(ChatIds next) {
    return new ChatRecord(id, next, title, established, activeAt);
  }

  ChatRecord titled(String next) {
    return new ChatRecord(id, ids, next, established, activeAt);
  }

  ChatRecord asEstablished() {
    return new ChatRecord(id, ids, title, true, activeAt);
  }

  ChatRecord touched(Instant now) {
    return new ChatRecord(id, ids, title, established, now);
  }
}
