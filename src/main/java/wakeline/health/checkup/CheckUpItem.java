package wakeline.health.checkup;

/**
 * One question of the check-up.
 *
 * @param fix commands for the gateway's machine, or empty
 */
public record CheckUpItem(String question, Grade grade, String answer, String fix) {

  public enum Grade {
    GOOD,
    /** It could not be found out, which is not the same as good. */
    UNKNOWN,
    /** The gateway would stay down after some failures. */
    WEAK,
    /** The gateway would stay down after a plain crash. */
    BAD
  }

  static CheckUpItem weak(String question, String answer, String fix) {
    return new CheckUpItem(question, Grade.WEAK, answer, fix);
  }

  static CheckUpItem bad(String question, String answer, String fix) {
    return new CheckUpItem(question, Grade.BAD, answer, fix);
  }

  static CheckUpItem unknown(String question, String answer) {
    return new CheckUpItem(question, Grade.UNKNOWN, answer, "");
  }

  static CheckUpItem good(String question, String answer) {
    return new CheckUpItem(question, Grade.GOOD, answer, "");
  }
}
