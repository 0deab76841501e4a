package wakeline.connection.saved;

import java.io.IOException;
import java.time.Instant;
import wakeline.connection.CoreServices;
import wakeline.gateway.Endpoint;
import wakeline.gateway.SavedConnection;

/** Saves a connection as the window would, for tests in other packages. */
public final class SavedHermes {
  private SavedHermes() {}

  public static SavedConnection onThisComputer(CoreServices core) throws IOException {
    SavedConnection connection =
        SavedConnection.to(new Endpoint.ThisComputer(), Products.DEFAULT).named("Here");
    core.savedConnections().saveAsOpened(connection, Instant.EPOCH);
    return connection;
  }
}
