package wakeline.watchdog;

import java.io.IOException;
import java.util.List;

/**
 * Reads and saves one gateway's watchdog settings. A product supplies the catalogue and {@link
 * #open}, while conflict detection, reading back and undo are shared. Every call blocks.
 */
public interface SettingsEditor {

  SettingsCatalogue catalogue();

  /**
   * Reads the config afresh. It follows each write, so it waits out a restart that a write causes.
   */
  ConfigSnapshot open() throws IOException;

  default Settings read() throws IOException {
    return open().settings();
  }

  /**
   * Reads the config again, writes what differs, and reads it back.
   *
   * @throws IOException if nothing was written, or if the result cannot be read; it says which
   */
  default SaveResult save(List<SettingChange> changes) throws IOException {
    return SaveOperation.begin(this).write(changes);
  }

  /** Saves as {@link #save(List)} does, but stops at an announcement that the user has not seen. */
  default SaveResult save(List<SettingChange> changes, Settings shown) throws IOException {
    return SaveOperation.begin(this).writeAsAnnounced(changes, shown);
  }

  /** Restores what a save replaced, unless the config has changed since. */
  default SaveResult undo(SaveResult.Receipt receipt) throws IOException {
    return SaveOperation.begin(this).undo(receipt);
  }
}
