package wakeline.hermes.config;

import static wakeline.hermes.config.ConfigStore.ROOT_PROFILE;

import java.util.Optional;
import java.util.Set;
import wakeline.hermes.config.catalogue.ProcessSections;
import wakeline.hermes.config.catalogue.StallSection;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.TakesEffect;

/**
 * Which profile's config.yaml counts for each setting. A turn reads its own profile's file. The
 * gateway and the web server read the file of the home that they were started from, whichever
 * profiles they serve.
 *
 * @param chosen the profile that the user selected
 * @param gateway the profile that its gateway was started from, if any gateway is known
 * @param webServer the profile that the web server was started from
 * @param standalone whether the chosen profile's file asks for a gateway of its own
 * @param loopKeys whether Hermes has the loop keys, which came with the shared gateway
 */
record ProfileChoice(
    String chosen,
    Optional<String> gateway,
    String webServer,
    boolean standalone,
    SettingSupport loopKeys) {

  /** Hermes 0.19, which gives each profile a gateway, reads only these. */
  private static final Set<Setting> READ_BY_OLD_GATEWAYS =
      Set.of(StallSection.PLATFORM_TURN, ProcessSections.SYSTEMD_TIMEOUT);

  String profileOf(Setting setting) {
    if (setting.takesEffect().isReadByGateway()) {
      return gateway.orElseGet(() -> expectsSharedGateway(setting) ? ROOT_PROFILE : chosen);
    }
    return setting.takesEffect() == TakesEffect.AT_SERVER_RESTART ? webServer : chosen;
  }

  /**
   * Says why the setting is in another profile's file, or that the choice is an assumption.
   *
   * @param path of the file that counts
   */
  Optional<String> note(Setting setting, String path) {
    boolean byGateway = setting.takesEffect().isReadByGateway();
    if (byGateway && gateway.isEmpty() && !standalone && !chosen.equals(ROOT_PROFILE)) {
      return Optional.of(
          "No gateway service was found for the profile %s. Wakeline uses %s, which counts for a gateway service that is started from that folder."
              .formatted(chosen, path));
    }
    return Optional.of(
            "The %s that serves the profile %s takes its settings from %s."
                .formatted(byGateway ? "gateway service" : "chat server", chosen, path))
        .filter(_ -> !profileOf(setting).equals(chosen));
  }

  private boolean expectsSharedGateway(Setting setting) {
    return !standalone
        && (loopKeys == SettingSupport.USED
            || (loopKeys == SettingSupport.UNKNOWN && !READ_BY_OLD_GATEWAYS.contains(setting)));
  }
}
