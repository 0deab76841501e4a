package wakeline.ui.window;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import wakeline.desktop.autostart.LoginItem;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.PreferencesSaver;
import wakeline.desktop.tray.DesktopSession;
import wakeline.ui.alert.AlertFeed;
import wakeline.ui.kit.FxBridge;

/**
 * What the window takes from the composition root.
 *
 * @param home the user's own folder
 * @param quit the one way out of the app
 */
public record WindowServices(
    Preferences preferences,
    PreferencesSaver saver,
    DesktopSession session,
    AlertFeed alerts,
    Optional<LoginItem> loginItem,
    Path logs,
    Path home,
    Executor background,
    FxBridge bridge,
    Runnable quit) {}
