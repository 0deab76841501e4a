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
import wakeline.health.guard.Ward;
import wakeline.health.guard.machine.Claims;
import wakeline.health.guard.machine.Machine;
import wakeline.health.restart.Operator;
import wakeline.hermes.HermesClaims;
import wakeline.hermes.HermesRest;
import wakeline.hermes.attach.HermesControls;
import wakeline.host.Site;
import wakeline.kurahi.KurahiControls;
import wakeline.kurahi.KurahiHealth;
import wakeline.link.DirectRoute;
import wakeline.link.Route;
import wakeline.link.Trust;
import wakeline.loop.Clock;

/** Assembles what a guard looks after, for each kind of target. */
public record Wards(AppFolders folders) {

  /** A Hermes home on this computer, through its files alone. */
  public Ward atHome(Site site) {
    HealthSource health = HealthSources.atHome(site).gateway();
    return new Ward(
        _ -> health,
        new Operator(Optional.of(() -> site), new HermesControls(Optional.empty())),
        List.of(),
        () -> claimsIn(folder(site)),
        Clock.system());
  }

  /** For a caller with no link. With several ways, this blocks to find one that works. */
  public Ward withoutLink(Access access) {
    return of(access, HealthSources.withoutLink(access).gateway(), access::restWithoutLink);
  }

  Ward of(Access access, HealthSource health, Supplier<HermesRest> rest) {
    SavedConnection saved = access.saved();
    Claims.Finder here = () -> claimsIn(folder(saved.ways().getFirst()));
    return switch (saved.product()) {
      case HERMES ->
          ward(
              access,
              _ -> health,
              new Operator(access.site(), new HermesControls(Optional.of(rest))),
              () -> {
                Optional<Claims> there = HermesClaims.at(rest.get());
                return there.isPresent() ? there.get() : here.find();
              });
      case KURAHI ->
          ward(
              access,
              stale -> new KurahiHealth(access::kurahi, access.site(), Optional::empty, stale),
              new Operator(access.site(), new KurahiControls(saved.profile())),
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

  private static Ward ward(
      Access access,
      Function<Duration, HealthSource> health,
      Operator operator,
      Claims.Finder claims) {
    List<Route> urls =
        access.saved().urls().stream()
            .<Route>map(url -> new DirectRoute(url, Trust.SYSTEM, Map.of()))
            .toList();
    return new Ward(health, operator, urls, claims, Clock.system());
  }

  private static Claims claimsIn(Path folder) {
    return Machine.here(Clock.system()).claims(folder.resolve("claims").toString());
  }
}
