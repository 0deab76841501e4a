package wakeline.connection;

import java.io.IOException;
import wakeline.desktop.AppFolders;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.plugin.KurahiEditor;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;
import wakeline.watchdog.ConfigCopies;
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
  static SettingsEditor of(
      Access access, AppFolders folders, Loop loop, JsonRpcGatewayClient link) {
    return switch (access.saved().product()) {
      case HERMES -> forHermes(access.rest(), access, folders);
      case KURAHI -> new KurahiEditor(new KurahiClient(loop, link));
    };
  }

  /** For a command, which has no link of its own. This blocks. */
  public static int lend(Access access, AppFolders folders, Use use) throws IOException {
    if (access.saved().product() == Product.KURAHI) {
      try (var link = new BorrowedLink(access)) {
        return use.run(new KurahiEditor(link.calls()));
      }
    }
    return use.run(forHermes(access.restWithoutLink(), access, folders));
  }

  private static SettingsEditor forHermes(HermesRest rest, Access access, AppFolders folders) {
    return new WatchdogEditor(
        new RestConfigStore(rest),
        access.site(),
        new HermesOverridesReader(rest),
        new ConfigCopies(folders.data().resolve("config-copies")));
  }
}
