package wakeline.watchdog;

import java.nio.file.Path;
import java.util.Optional;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.host.Site;

/** Editors that are wired as the app wires them, with their copies in the build folder. */
public final class TestEditors {
  private TestEditors() {}

  public static WatchdogEditor of(ConfigStore server) {
    return of(server, Optional.empty());
  }

  public static WatchdogEditor of(ConfigStore server, Optional<Site.Finder> site) {
    return new WatchdogEditor(
        server,
        site,
        new HermesOverridesReader(),
        new ConfigCopies(Path.of("target/config-copies")));
  }

  public static WatchdogEditor of(Site site) {
    return new WatchdogEditor(site, new HermesOverridesReader());
  }
}
