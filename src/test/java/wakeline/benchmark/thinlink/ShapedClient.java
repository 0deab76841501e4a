package wakeline.benchmark.thinlink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.rig.BlockingClient;
import wakeline.rig.FaultRelay;
import wakeline.rig.Traffic;

/** The app without its window, and the relay that only this client uses. */
record ShapedClient(BlockingClient app, FaultRelay relay) implements AutoCloseable {
  /** This is longer than the client waits before it fetches what a change has made stale. */
  private static final Duration QUIET = Duration.ofSeconds(3);

  private static final Duration TIMEOUT = Duration.ofMinutes(4);
  private static final String SHORT_PROMPT = "Is the backup done?";

  ShapedClient {
    app.setTimeout(TIMEOUT);
  }

  /** Waits until the list has the chat, as a user must before a click on it. */
  void awaitListed(String chatId) {
    await()
        .atMost(TIMEOUT)
        .until(
            () ->
                app.chats().listState().get().rows().stream()
                    .anyMatch(row -> row.id().equals(chatId)));
  }

  /** Opens a seeded chat of that length, and waits until its last message is in view. */
  void openSeeded(String chatId, int messages) {
    String start = "Message " + messages + ":";
    app.chats().open(chatId);
    app.await(
        "last page",
        () ->
            app.view().history().reversed().stream()
                .anyMatch(it -> it instanceof Entry.Reply reply && reply.text().startsWith(start)));
  }

  /** Opens a seeded chat and makes one turn in it, for which Hermes builds its agent. */
  void warmUp(String chatId, int messages) throws InterruptedException {
    awaitListed(chatId);
    openSeeded(chatId, messages);
    timeTurn();
    awaitQuiet();
  }

  /** Returns the time from Enter until the turn's result, which must be the model's reply. */
  Duration timeTurn() {
    int before = app.results().size();
    long start = System.nanoTime();
    OutboxMessage message = app.enter(SHORT_PROMPT);
    app.await("result", () -> app.results().size() > before);
    Duration time = since(start);
    assertThat(app.awaitResult(message).reply()).isEqualTo("You said: " + SHORT_PROMPT);
    return time;
  }

  /** Returns the time from Enter until the gateway accepts, and waits for the turn's end. */
  Duration timeAcceptance(String chatId) {
    long start = System.nanoTime();
    OutboxMessage message = app.enter(chatId, SHORT_PROMPT);
    app.awaitAccepted(message);
    Duration time = since(start);
    app.awaitResult(message);
    return time;
  }

  /** Returns the bytes of the action and of all that follows it until the link is quiet. */
  long countBytes(Runnable action) throws InterruptedException {
    Traffic before = relay.traffic();
    action.run();
    awaitQuiet();
    return relay.traffic().since(before).bytes();
  }

  /** Resets every connection, and waits for the next socket. */
  void reconnect() {
    long generation = app.generation();
    relay.reset();
    app.awaitSocketAfter(generation);
  }

  void awaitQuiet() throws InterruptedException {
    long start = System.nanoTime();
    long changedAt = start;
    Traffic last = relay.traffic();
    while (since(changedAt).compareTo(QUIET) < 0) {
      assertThat(since(start)).as("the wait for a quiet link").isLessThan(TIMEOUT);
      Thread.sleep(100);
      Traffic now = relay.traffic();
      if (!now.equals(last)) {
        last = now;
        changedAt = System.nanoTime();
      }
    }
  }

  static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  @Override
  public void close() throws IOException {
    app.close();
  }
}
