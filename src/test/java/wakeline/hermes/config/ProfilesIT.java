package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;

/** That real Hermes keeps each profile's REST calls to that profile. */
@ExtendWith(RealHermesExtension.class)
class ProfilesIT {

  @Test
  void aSettingOfTheTurnLandsInTheProfilesOwnConfig(RealHermes hermes) throws IOException {
    Path config =
        Files.createDirectories(hermes.home().resolve("profiles/night")).resolve("config.yaml");
    Files.writeString(config, "timezone: UTC\n");
    String ownConfig = Files.readString(hermes.home().resolve("config.yaml"));
    var editor = TestEditors.of(new RestConfigStore(rest(hermes, "night")));
    Setting idle = HermesCatalogue.CATALOGUE.find("turn_liveness.timeout_s").orElseThrow();

    editor.save(List.of(SettingChange.set(editor.read().of(idle), idle.parse("7"))));
    assertThat(config).content().contains("timeout_s: 7", "timezone: UTC");
    editor.save(List.of(SettingChange.reset(editor.read().of(idle))));

    assertThat(config).content().contains("timezone: UTC").doesNotContain("timeout_s");
    assertThat(hermes.home().resolve("config.yaml")).hasContent(ownConfig);
    assertThat(rest(hermes, "night").profiles()).contains("default", "night");
  }

  @Test
  void anUnknownProfileIsNamedAndNeverTakenForTheDefault(RealHermes hermes) {
    for (String route : List.of("/api/config/raw", "/api/status", "/api/sessions?limit=1")) {
      assertThatIOException()
          .as(route)
          .isThrownBy(() -> rest(hermes, "nobody").get(route))
          .withMessage(
              "Profile 'nobody' does not exist. Create it there, or save a new connection with another profile.");
    }
    assertThatIOException()
        .isThrownBy(() -> rest(hermes, "a b&c").get("/api/config"))
        .withMessageContainingAll("valid profile name", "'a b&c'");
  }

  private static HermesRest rest(RealHermes hermes, String profile) {
    var address = GatewayAddress.parse(hermes.url().toString());
    return new HermesRest(
        () -> new HermesEndpoint(address, new SessionToken(hermes.token())), profile);
  }
}
