package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.health.log.LogSource;
import wakeline.io.UserFacingException;
import wakeline.kurahi.KurahiLogs;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.ShutdownListener;
import wakeline.kurahi.health.KurahiHealth;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;

/** Where a Kurahi's health is read. Its last word and its log come only over a link. */
final class KurahiSources {
  private KurahiSources() {}

  /** Call this before the link is started. */
  static HealthSources withLink(
      ConnectionEndpoints endpoints, Loop loop, JsonRpcGatewayClient link) {
    var farewells = new ShutdownListener(loop);
    link.addListener(farewells);
    return of(endpoints, farewells, new KurahiLogs(new KurahiClient(loop, link)));
  }

  static HealthSources withoutLink(ConnectionEndpoints endpoints) {
    return of(endpoints, Optional::empty, new NoLogs());
  }

  private static HealthSources of(
      ConnectionEndpoints endpoints,
      Supplier<Optional<ShutdownListener.Shutdown>> farewell,
      LogSource logs) {
    var health =
        new KurahiHealth(
            endpoints::kurahi, endpoints.homeFinder(), farewell, KurahiHealth.LEASE_STALE_AFTER);
    return new HealthSources(health, logs, Optional.empty());
  }

  private record NoLogs() implements LogSource {
    @Override
    public List<String> names() {
      return List.of();
    }

    @Override
    public List<String> tail(String name, String search) throws IOException {
      throw new UserFacingException("Kurahi's log is read over a link.");
    }
  }
}
