package wakeline.watchdog;

import java.util.List;
import java.util.Optional;

/**
 * The result of a save.
 *
 * @param settings the newest reading of the file
 * @param receipt is present if the file changed
 */
public record SaveResult(
    Status status, String message, Settings settings, Optional<Receipt> receipt) {

  SaveResult(Status status, String message, Settings settings) {
    this(status, message, settings, Optional.empty());
  }

  /** The config before and after a write, and the settings that differ between the two. */
  public record Receipt(ConfigSnapshot before, ConfigSnapshot after, List<Setting> changed) {}

  /** Each status comes from reading the file back, never from the gateway's response. */
  public enum Status {
    /** The change is in the file, and in force after a restart. */
    SAVED,
    /** The change is in the file, but this gateway does not use it, or may not. */
    SAVED_BUT_IGNORED,
    /** The change is in the file, but something outside the file decides the value. */
    OVERRIDDEN,
    /** The file already gave these values. */
    UNCHANGED,
    /** The file has changed since the user saw it, so nothing was written. */
    CONFLICT,
    /** The file lacks some or all of the changes. */
    NOT_SAVED
  }

  public boolean succeeded() {
    return status != Status.CONFLICT && status != Status.NOT_SAVED && status != Status.OVERRIDDEN;
  }
}
