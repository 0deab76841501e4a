/**
 * The gateway's watchdog settings: their {@link wakeline.watchdog.SettingsCatalogue}, how the
 * gateway reads them, and a save that cannot damage its config. {@link
 * wakeline.watchdog.SettingsEditor} blocks, so it runs off the core loop and the FX thread;
 * everything else is pure.
 */
@NullMarked
package wakeline.watchdog;

import org.jspecify.annotations.NullMarked;
