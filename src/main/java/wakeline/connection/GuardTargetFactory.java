package wakeline.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.saved.SavedConnection;
import wakeline.desktop.AppFolders;
import wakeline.gateway.Endpoint;
import wakeline.health.HealthSource;
import wakeline.health.guard.GuardTarget;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartClaims;
import wakeline.health.restart.RestartSupport;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.hermes.restart.RestRestartClaims;
import wakeline.host.GatewayHome;
import wakeline.kurahi.health.KurahiHealth;
import wakeline.kurahi.health.KurahiRestartSupport;
import wakeline.loop.Clock;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;

/** Assembles what a guard looks after, for each kind of target. */
public record GuardTargetFactory(AppFolders folders) {

  /** A Hermes home on this computer, through its files alone. */
  public GuardTarget forHome(GatewayHome gatewayHome) {
    HealthSource health = HealthSources.atHome(gatewayHome).gateway();
    return new GuardTarget(
        _ -> health,
        new GatewayRestarter(
            gatewayHome, new HermesRestartSupport(Optional.empty()), Clock.system()),
        List.of());
  }

  /** For a caller with no link. With several ways, this blocks to find one that works. */
  public GuardTarget withoutLink(ConnectionEndpoints endpoints) {
    return of(
        endpoints, HealthSources.withoutLink(endpoints).gateway(), endpoints::restWithoutLink);
  }

  GuardTarget of(ConnectionEndpoints endpoints, HealthSource health, Supplier<HermesRest> rest) {
    SavedConnection saved = endpoints.saved();
    RestartClaims.Finder here = () -> claimsIn(folder(saved.endpoints().getFirst()));
    return switch (saved.product()) {
      case HERMES ->
          ward(
              endpoints,
              _ -> health,
              new HermesRestartSupport(Optional.of(rest)),
              () -> {
                Optional<RestartClaims> there = RestRestartClaims.at(rest.get());
                return there.isPresent() ? there.get() : here.find();
              });
      case KURAHI ->
          ward(
              endpoints,
              stale ->
                  new KurahiHealth(
                      endpoints::kurahi, endpoints.homeFinder(), Optional::empty, stale),
              new KurahiRestartSupport(saved.profile()),
              here);
    };
  }

  /** Where the guard of a saved connection keeps its files, in the window and as a command. */
  public Path folder(SavedConnection saved) {
    return folder("connection", saved.id());
  }

  /** The same folder however the home is spelt. */
  public Path folder(GatewayHome home) {
    Path path = Path.of(home.directory());
    try {
      return folder("home", path.toRealPath().toString());
    } catch (IOException notThereYet) {
      return folder("home", path.normalize().toString());
    }
  }

  /** For a gateway that a command's flags name, by its home or else its URL. */
  public Path folderOfUnsaved(ConnectionEndpoints endpoints) throws IOException {
    return endpoints.homeFinder().isPresent()
        ? folder(endpoints.homeFinder().get().find())
        : folder(endpoints.saved().endpoints().getFirst());
  }

  private Path folder(Endpoint endpoint) {
    return folder("url", endpoint.toString());
  }

  private Path folder(String kind, String name) {
    String digest = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
    return folders.data().resolve("guard").resolve(kind + "-" + digest);
  }

  private static GuardTarget ward(
      ConnectionEndpoints endpoints,
      Function<Duration, HealthSource> health,
      RestartSupport support,
      RestartClaims.Finder claims) {
    List<Route> urls =
        endpoints.saved().urls().stream()
            .<Route>map(url -> new DirectRoute(url, TlsTrust.SYSTEM, Map.of()))
            .toList();
    return new GuardTarget(
        health,
        new GatewayRestarter(endpoints.homeFinder(), support, claims, Clock.system()),
        urls);
  }

  private static RestartClaims claimsIn(Path folder) {
    return new RestartClaims.Local(folder.resolve("claims"), Clock.system());
  }
}
