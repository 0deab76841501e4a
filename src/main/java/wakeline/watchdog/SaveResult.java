package wakeline.watchdog;

import java.util.List;
import java.util.Optional;

/**
 * How a save ended.
 *
 * @param message for the user
 * @param settings the newest reading of the file
 * @param receipt present if the file changed
 */
public record SaveResult(
    Status status, String message, Settings settings, Optional<Receipt> receipt) {

  SaveResult(Status status, String message, Settings settings) {
    this(status, message, settings, Optional.empty());
  }

  /** The config before and after a write, and the settings that differ between the two. */
  public record Receipt(ConfigSnapshot before, ConfigSnapshot after, List<Setting> changed) {}

  /** Every outcome is what reading the file showed, never what the gateway answered. */
  public enum Status {
    /** In the file, and in force after a restart. */
    SAVED,
    /** In the file, but this gateway does not use it, or may not. */
    SAVED_BUT_IGNORED,
    /** In the file, but something outside the file decides the value. */
    OVERRIDDEN,
    /** The file already gave these values. */
    UNCHANGED,
    /** The file is no longer as the user saw it; nothing was written. */
    CONFLICT,
    /** The file lacks some or all of the changes. */
    NOT_SAVED
  }

  public boolean succeeded() {
    return status != Status.CONFLICT && status != Status.NOT_SAVED && status != Status.OVERRIDDEN;
  }
}
