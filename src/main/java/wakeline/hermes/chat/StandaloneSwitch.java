package wakeline.hermes.chat;

import static wakeline.loop.Durations.reached;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.wire.Dialect;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Moves the link to a standalone server when the canonical listener does not support a call that
 * chats need. The chats see an ordinary change of dialect, across which nothing is resent.
 */
public final class StandaloneSwitch {
  /** A chat repeats its call every few seconds, and each search runs commands. */
  private static final Duration MIN_SEARCH_INTERVAL = Duration.ofSeconds(30);

  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final Executor background;
  private final Supplier<Optional<StandaloneFallback>> fallback;
  private final Publisher<String> notice = new Publisher<>("");
  private boolean onCanonical;
  private boolean searching;
  private Duration nextSearch = Duration.ZERO;

  /**
   * Creates the switch. The link must not be started yet.
   *
   * @param fallback supplies the fallback of the route in use, and must not block
   */
  public StandaloneSwitch(
      Loop loop,
      JsonRpcGatewayClient link,
      Executor background,
      Supplier<Optional<StandaloneFallback>> fallback) {
    this.loop = loop;
    this.link = link;
    this.background = background;
    this.fallback = fallback;
    link.addListener(new SocketListener());
  }

  /** Returns why chats use a standalone server, or the empty string if the listener serves them. */
  public Published<String> notice() {
    return notice;
  }

  /** Starts a search for a standalone server, because the listener does not support this method. */
  public void refused(String method) {
    loop.assertOnLoop();
    Optional<StandaloneFallback> route = fallback.get();
    if (route.isEmpty() || searching || !reached(loop.elapsed(), nextSearch)) {
      return;
    }
    searching = true;
    background.execute(
        () -> {
          boolean found = route.get().useStandalone(method);
          loop.execute(() -> onSearched(found));
        });
  }

  private void onSearched(boolean found) {
    searching = false;
    nextSearch = loop.elapsed().plus(MIN_SEARCH_INTERVAL);
    // A link that is down goes there with its next dial, and one that was stopped must stay so.
    if (found && onCanonical) {
      link.stop();
      link.start();
    }
  }

  private static String message(String method) {
    return "Wakeline chats through the chat server, because the gateway service does not serve %s as Wakeline needs it. Update Hermes and Wakeline."
        .formatted(method);
  }

  private final class SocketListener implements JsonRpcGatewayClient.Listener {
    @Override
    public void onConnected(JsonNode greeting) {
      onCanonical = Dialect.of(greeting) == Dialect.CANONICAL;
      notice.set(
          fallback
              .get()
              .flatMap(StandaloneFallback::refusedCall)
              .filter(_ -> !onCanonical)
              .map(StandaloneSwitch::message)
              .orElse(""));
    }

    @Override
    public void onPush(JsonNode frame) {}

    @Override
    public void onDisconnected() {
      onCanonical = false;
    }
  }
}
