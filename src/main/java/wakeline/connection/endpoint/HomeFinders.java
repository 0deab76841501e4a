package wakeline.connection.endpoint;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.gateway.Endpoint;
import wakeline.hermes.discovery.ProfileHomes;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.host.SshHost;
import wakeline.kurahi.health.KurahiHome;

/** Finds the files of a connection's gateway, if one of its ways leads to that machine. */
final class HomeFinders {
  private HomeFinders() {}

  static Optional<GatewayHome.Finder> of(SavedConnection saved, LocalHost here) {
    return saved.endpoints().stream()
        .flatMap(endpoint -> by(endpoint, saved, here).stream())
        .findFirst()
        .map(Remembered::new);
  }

  static Optional<GatewayHome.Finder> by(Endpoint endpoint, SavedConnection saved, LocalHost here) {
    String profile = saved.profile();
    boolean hermes = saved.product() == Product.HERMES;
    return switch (endpoint) {
      case Endpoint.Direct _ -> Optional.empty();
      case Endpoint.Ssh ssh -> {
        var host = new SshHost(ssh.target());
        yield Optional.of(
            () -> hermes ? ProfileHomes.remote(host, profile) : KurahiHome.remote(host, profile));
      }
      case Endpoint.ThisComputer _ ->
          Optional.of(
              () -> hermes ? ProfileHomes.local(here, profile) : KurahiHome.local(here, profile));
    };
  }

  /** Looks until it has found the site once. */
  private static final class Remembered implements GatewayHome.Finder {
    private final GatewayHome.Finder search;
    private @Nullable GatewayHome found;

    Remembered(GatewayHome.Finder search) {
      this.search = search;
    }

    @Override
    public synchronized GatewayHome find() throws IOException {
      if (found == null) {
        found = search.find();
      }
      return found;
    }
  }
}
