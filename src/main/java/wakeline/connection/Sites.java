package wakeline.connection;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.discovery.ProfileHomes;
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.host.SshHost;
import wakeline.kurahi.health.KurahiHome;

/** Finds the files of a connection's gateway, if one of its ways leads to that machine. */
final class Sites {
  private Sites() {}

  static Optional<Site.Finder> of(SavedConnection saved, LocalHost here) {
    return saved.ways().stream()
        .flatMap(way -> by(way, saved, here).stream())
        .findFirst()
        .map(Remembered::new);
  }

  static Optional<Site.Finder> by(Way way, SavedConnection saved, LocalHost here) {
    String profile = saved.profile();
    boolean hermes = saved.product() == Product.HERMES;
    return switch (way) {
      case Way.Direct _ -> Optional.empty();
      case Way.Ssh ssh -> {
        var host = new SshHost(ssh.target());
        yield Optional.of(
            () -> hermes ? ProfileHomes.remote(host, profile) : KurahiHome.remote(host, profile));
      }
      case Way.ThisComputer _ ->
          Optional.of(
              () -> hermes ? ProfileHomes.local(here, profile) : KurahiHome.local(here, profile));
    };
  }

  /** Looks until it has found the site once. */
  private static final class Remembered implements Site.Finder {
    private final Site.Finder search;
    private @Nullable Site found;

    Remembered(Site.Finder search) {
      this.search = search;
    }

    @Override
    public synchronized Site find() throws IOException {
      if (found == null) {
        found = search.find();
      }
      return found;
    }
  }
}
