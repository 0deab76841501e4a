package wakeline.simulation;

/** A promise that the app did not keep. */
final class Broken extends AssertionError {
  private Broken(String message) {
    super(message);
  }

  static void unless(boolean kept, String how, Object evidence) {
    if (!kept) {
      throw new Broken(how + ": " + evidence);
    }
  }
}
