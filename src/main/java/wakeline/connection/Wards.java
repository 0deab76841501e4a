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
import wakeline.desktop.AppFolders;
import wakeline.health.HealthSource;
import wakeline.health.guard.TargetChecker;
import wakeline.health.guard.machine.HostProbe;
import wakeline.health.guard.machine.RestartClaims;
import wakeline.health.restart.GatewayRestarter;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.hermes.restart.RestRestartClaims;
import wakeline.host.Site;
import wakeline.kurahi.health.KurahiHealth;
import wakeline.kurahi.health.KurahiRestartSupport;
import wakeline.loop.Clock;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;

/** Assembles what a guard looks after, for each kind of target. */
public record Wards(AppFolders folders) {

  /** A Hermes home on this computer, through its files alone. */
  public TargetChecker atHome(Site site) {
    HealthSource health = HealthSources.atHome(site).gateway();
    return new TargetChecker(
        _ -> health,
        new GatewayRestarter(Optional.of(() -> site), new HermesRestartSupport(Optional.empty())),
        List.of(),
        () -> claimsIn(folder(site)),
        Clock.system());
  }

  /** For a caller with no link. With several ways, this blocks to find one that works. */
  public TargetChecker withoutLink(Access access) {
    return of(access, HealthSources.withoutLink(access).gateway(), access::restWithoutLink);
  }

  TargetChecker of(Access access, HealthSource health, Supplier<HermesRest> rest) {
    SavedConnection saved = access.saved();
    RestartClaims.Finder here = () -> claimsIn(folder(saved.ways().getFirst()));
    return switch (saved.product()) {
      case HERMES ->
          ward(
              access,
              _ -> health,
              new GatewayRestarter(access.site(), new HermesRestartSupport(Optional.of(rest))),
              () -> {
                Optional<RestartClaims> there = RestRestartClaims.at(rest.get());
                return there.isPresent() ? there.get() : here.find();
              });
      case KURAHI ->
          ward(
              access,
              stale -> new KurahiHealth(access::kurahi, access.site(), Optional::empty, stale),
              new GatewayRestarter(access.site(), new KurahiRestartSupport(saved.profile())),
              here);
    };
  }

  /** Where the guard of a saved connection keeps its files, in the window and as a command. */
  public Path folder(SavedConnection saved) {
    return folder("connection", saved.id());
  }

  /** The same folder however the home is spelt. */
  public Path folder(Site home) {
    Path path = Path.of(home.home());
    try {
      return folder("home", path.toRealPath().toString());
    } catch (IOException notThereYet) {
      return folder("home", path.normalize().toString());
    }
  }

  /** For a gateway that a command's flags name, by its home or else its URL. */
  public Path folderOfUnsaved(Access access) throws IOException {
    return access.site().isPresent()
        ? folder(access.site().get().find())
        : folder(access.saved().ways().getFirst());
  }

  private Path folder(Way way) {
    return folder("url", way.toString());
  }

  private Path folder(String kind, String name) {
    String digest = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
    return folders.data().resolve("guard").resolve(kind + "-" + digest);
  }

  private static TargetChecker ward(
      Access access,
      Function<Duration, HealthSource> health,
      GatewayRestarter restarter,
      RestartClaims.Finder claims) {
    List<Route> urls =
        access.saved().urls().stream()
            .<Route>map(url -> new DirectRoute(url, TlsTrust.SYSTEM, Map.of()))
            .toList();
    return new TargetChecker(health, restarter, urls, claims, Clock.system());
  }

  private static RestartClaims claimsIn(Path folder) {
    return HostProbe.local(Clock.system()).claims(folder.resolve("claims").toString());
  }
}
