package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.io.Json;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.watchdog.pending.BootState;

/** Detects each start of Hermes's web server by the random epoch in its greeting. */
public final class ServerBootTracker implements JsonRpcGatewayClient.Listener {
  private final Publisher<BootState> boot = new Publisher<>(new BootState.Unseen());

  /** The state is unseen while the link is down, and on a Hermes that has no epoch. */
  public Published<BootState> boot() {
    return boot;
  }

  @Override
  public void onConnected(JsonNode greeting) {
    String epoch = Json.text(greeting, "replay_epoch");
    boot.set(
        epoch.isEmpty() ? new BootState.Unseen() : new BootState.Alive(epoch, Optional.empty()));
  }

  @Override
  public void onPush(JsonNode frame) {}

  @Override
  public void onDisconnected() {
    boot.set(new BootState.Unseen());
  }
}
