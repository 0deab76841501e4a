package wakeline.hermes.config;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import wakeline.host.GatewayHome;

/** Reads what Hermes's homes hold beside their config.yaml. Every call blocks. */
public interface ConfigEnvironmentReader {

  /**
   * The homes around one profile.
   *
   * @param gatewayProfile the profile from whose home the gateway on record for it was started
   */
  record Layout(GatewayHome root, String profile, Optional<String> gatewayProfile) {
    GatewayHome homeOf(String name) {
      return name.equals(ConfigStore.ROOT_PROFILE)
          ? root
          : new GatewayHome(root.host(), root.path("profiles/" + name));
    }
  }

  Layout layout(GatewayHome profileHome) throws IOException;

  /**
   * Returns {@link Layout#gatewayProfile} for homes that only the connection's server can reach.
   */
  Optional<String> gatewayProfileByServer() throws IOException;

  /** The home may hold secrets, so only the named variables are read. */
  ConfigEnvironment facts(GatewayHome home, Set<String> variables) throws IOException;
}
