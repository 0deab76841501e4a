package wakeline.connection.saved;

import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import wakeline.desktop.AppFolders;
import wakeline.gateway.Endpoint;
import wakeline.gateway.SavedConnection;
import wakeline.kurahi.KurahiProduct;
import wakeline.store.Database;

/** Saves a connection as the window would, for tests of the commands. */
public final class SavedKurahi {
  private SavedKurahi() {}

  public static void onThisComputer(Map<String, String> environment, String name)
      throws IOException {
    AppFolders folders = AppFolders.of(environment);
    folders.create();
    try (Database database = Database.open(folders.database())) {
      SavedConnection connection =
          SavedConnection.to(new Endpoint.ThisComputer(), new KurahiProduct());
      new SavedConnectionStore(database).saveAsOpened(connection.named(name), Instant.EPOCH);
    }
  }
}
