package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.watchdog.pending.BootState;

/** Tells the starts of Hermes's web server apart, by the epoch that each draws for its events. */
public final class ServerBootTracker implements JsonRpcGatewayClient.Listener {
  private final Publisher<BootState> boot = new Publisher<>(new BootState.Unseen());

  /** Unseen while the link is down, and on a Hermes that has no epoch. */
  public Published<BootState> boot() {
    return boot;
  }

  @Override
  public void onConnected(JsonNode greeting) {
    String epoch = HermesJson.text(greeting, "replay_epoch");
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
