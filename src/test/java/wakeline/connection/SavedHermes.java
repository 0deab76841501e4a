package wakeline.connection;

import java.io.IOException;
import java.time.Instant;

/** Saves a connection as the window would, for tests in other packages. */
public final class SavedHermes {
  private SavedHermes() {}

  public static SavedConnection onThisComputer(Core core) throws IOException {
    SavedConnection connection = SavedConnection.to(new Way.ThisComputer()).named("Here");
    core.saved().saveAsOpened(connection, Instant.EPOCH);
    return connection;
  }
}
