package wakeline.watchdog;

import java.io.IOException;
import java.util.Optional;

/** The editor for Hermes. */
public final class WatchdogEditor implements SettingsEditor {
  private final ConfigStore store;

  public WatchdogEditor(ConfigStore store) {
    this.store = store;
  }

  @Override
  public Catalogue catalogue() {
    return Catalogue.HERMES;
  }

  @Override
  public Revision open() throws IOException {
    var interpreter = new Interpreter(Optional.of(store), store.support(catalogue().settings()));
    return new ServerRevision(store, store.read(), interpreter);
  }
}
