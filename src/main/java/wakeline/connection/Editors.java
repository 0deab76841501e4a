package wakeline.connection;

import java.io.IOException;
import wakeline.hermes.HermesConfig;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.WatchdogEditor;

/** Picks the editor for a connection's watchdog settings. */
public final class Editors {

  /** What a command does with an editor, ending in its exit code. */
  public interface Use {
    int run(SettingsEditor editor) throws IOException;
  }

  private Editors() {}

  /** For an open connection. */
  static SettingsEditor of(Access access) {
    return new WatchdogEditor(new HermesConfig(access.rest()), access.site());
  }

  /** For a command, which has no link of its own. This blocks. */
  public static int lend(Access access, Use use) throws IOException {
    return use.run(new WatchdogEditor(new HermesConfig(access.restWithoutLink()), access.site()));
  }
}
