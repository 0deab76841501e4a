package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Clock;

/**
 * Keeps the gateway's {@code shutdown} event until the link is up again. Without the files, it is
 * the only thing that tells a stop from a crash. It listens on the loop, and any thread may ask it.
 */
public final class ShutdownListener
    implements JsonRpcGatewayClient.Listener, Supplier<Optional<ShutdownListener.Shutdown>> {

  public record Shutdown(Instant at, boolean restarting) {}

  private final Clock clock;
  private volatile Optional<Shutdown> last = Optional.empty();

  public ShutdownListener(Clock clock) {
    this.clock = clock;
  }

  @Override
  public Optional<Shutdown> get() {
    return last;
  }

  @Override
  public void onConnected(JsonNode greeting) {
    last = Optional.empty();
  }

  @Override
  public void onPush(JsonNode frame) {
    if (frame.path("event").asText().equals("shutdown")) {
      last =
          Optional.of(
              new Shutdown(clock.wall(), frame.at("/payload/restartExpectedMs").isNumber()));
    }
  }

  @Override
  public void onDisconnected() {}
}
