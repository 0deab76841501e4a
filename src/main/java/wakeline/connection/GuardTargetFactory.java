package wakeline.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import wakeline.desktop.AppFolders;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.SavedConnection;
import wakeline.health.HealthSource;
import wakeline.health.guard.GuardTarget;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartClaims;
import wakeline.loop.Clock;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;

/** Assembles what a guard checks and restarts, and names the folders for the guard's files. */
public record GuardTargetFactory(AppFolders folders) {

  /** Creates the target. The health source must come from the same services. */
  public GuardTarget create(Gateway gateway, GatewayServices services, HealthSource health) {
    SavedConnection saved = gateway.saved();
    Path localClaims = folder(saved.endpoints().getFirst()).resolve("claims");
    RestartClaims.Finder claimsByUrl =
        () ->
            services
                .restartClaims()
                .orElseGet(() -> new RestartClaims.Local(localClaims, Clock.system()));
    var restarter =
        new GatewayRestarter(
            gateway.homeFinder(), services.restartSupport(), claimsByUrl, Clock.system());
    List<Route> urls =
        saved.urls().stream()
            .<Route>map(url -> new DirectRoute(url, TlsTrust.SYSTEM, Map.of()))
            .toList();
    return new GuardTarget(services.guardHealth(health), restarter, urls);
  }

  /** Returns the folder of a saved connection, which the window and the command share. */
  public Path folder(SavedConnection saved) {
    return folder("connection", saved.id());
  }

  /** Returns the folder of a gateway that a command's flags name, by its home or else its URL. */
  public Path folderOfUnsaved(Gateway gateway) throws IOException {
    if (gateway.homeFinder().isEmpty()) {
      return folder(gateway.saved().endpoints().getFirst());
    }
    Path home = Path.of(gateway.homeFinder().get().find().directory());
    try {
      // Every spelling of a home must give the same folder.
      return folder("home", home.toRealPath().toString());
    } catch (IOException missing) {
      return folder("home", home.normalize().toString());
    }
  }

  private Path folder(Endpoint endpoint) {
    return folder("url", endpoint.toString());
  }

  private Path folder(String kind, String name) {
    String digest = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
    return folders.data().resolve("guard").resolve(kind + "-" + digest);
  }
}
