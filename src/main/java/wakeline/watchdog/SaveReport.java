package wakeline.watchdog;

/**
 * How a save ended.
 *
 * @param sentence for the user
 * @param settings the newest reading of the file
 */
public record SaveReport(Outcome outcome, String sentence, Settings settings) {

  /** Every outcome is what reading the file showed, never what the gateway answered. */
  public enum Outcome {
    /** In the file, and in force after a restart. */
    SAVED,
    /** In the file, but this gateway does not use it, or may not. */
    SAVED_BUT_IGNORED,
    /** The file already gave these values. */
    UNCHANGED,
    /** Someone else changed one of the same keys; nothing was written. */
    CONFLICT,
    /** The file lacks some or all of the changes. */
    NOT_SAVED
  }

  public boolean succeeded() {
    return outcome != Outcome.CONFLICT && outcome != Outcome.NOT_SAVED;
  }
}
