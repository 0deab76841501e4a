package wakeline.connection;

import java.io.IOException;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.saved.Product;
import wakeline.desktop.AppFolders;
import wakeline.hermes.config.ConfigBackups;
import wakeline.hermes.config.HermesSettingsEditor;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.plugin.KurahiEditor;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;
import wakeline.watchdog.SettingsEditor;

/** Picks the editor for a connection's watchdog settings. */
public final class SettingsEditors {

  /** What a command does with an editor, ending in its exit code. */
  public interface Use {
    int run(SettingsEditor editor) throws IOException;
  }

  private SettingsEditors() {}

  /** For an open connection. */
  static SettingsEditor of(
      ConnectionEndpoints endpoints, AppFolders folders, Loop loop, JsonRpcGatewayClient link) {
    return switch (endpoints.saved().product()) {
      case HERMES -> forHermes(endpoints.rest(), endpoints, folders);
      case KURAHI -> new KurahiEditor(new KurahiClient(loop, link));
    };
  }

  /** For a command, which has no link of its own. This blocks. */
  public static int lend(ConnectionEndpoints endpoints, AppFolders folders, Use use)
      throws IOException {
    if (endpoints.saved().product() == Product.KURAHI) {
      try (var link = new TemporaryLink(endpoints)) {
        return use.run(new KurahiEditor(link.calls()));
      }
    }
    return use.run(forHermes(endpoints.restWithoutLink(), endpoints, folders));
  }

  private static SettingsEditor forHermes(
      HermesRest rest, ConnectionEndpoints endpoints, AppFolders folders) {
    return new HermesSettingsEditor(
        new RestConfigStore(rest),
        endpoints.homeFinder(),
        new HermesOverridesReader(rest),
        new ConfigBackups(folders.data().resolve("config-copies")));
  }
}
