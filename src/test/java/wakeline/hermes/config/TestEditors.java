package wakeline.hermes.config;

import java.nio.file.Path;
import java.util.Optional;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.host.GatewayHome;

/** Editors that are wired as the app wires them, with their copies in the build folder. */
public final class TestEditors {
  private TestEditors() {}

  public static HermesSettingsEditor of(ConfigStore server) {
    return of(server, Optional.empty());
  }

  public static HermesSettingsEditor of(ConfigStore server, Optional<GatewayHome.Finder> site) {
    return new HermesSettingsEditor(
        server,
        site,
        new HermesOverridesReader(),
        new ConfigBackups(Path.of("target/config-copies")));
  }

  public static HermesSettingsEditor of(GatewayHome gatewayHome) {
    return new HermesSettingsEditor(gatewayHome, new HermesOverridesReader());
  }
}
