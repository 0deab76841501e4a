package wakeline.hermes.config.catalogue;

import java.util.List;
import wakeline.watchdog.SettingsCatalogue;

/** Lists Hermes's settings. Hermes publishes no ranges, so they are the ones its source applies. */
public final class HermesCatalogue {
  public static final SettingsCatalogue CATALOGUE =
      new SettingsCatalogue(
          "config.yaml",
          List.of(
              LoopSection.SECTION,
              ProcessSections.STARTUP,
              ProcessSections.SYSTEMD,
              StallSection.SECTION,
              DisconnectSection.SECTION));

  private HermesCatalogue() {}
}
