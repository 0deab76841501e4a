package wakeline.simulation;

/** A promise that the app did not keep. */
public final class InvariantViolation extends AssertionError {
  private InvariantViolation(String message) {
    super(message);
  }

  public static void check(boolean holds, String message, Object evidence) {
    if (!holds) {
      throw new InvariantViolation(message + ": " + evidence);
    }
  }
}
