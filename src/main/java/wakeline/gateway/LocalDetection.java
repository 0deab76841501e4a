package wakeline.gateway;

/** What a search for a product on this computer found, with a message for the user. */
public record LocalDetection(Kind kind, String message) {
  public static final LocalDetection NOTHING = new LocalDetection(Kind.ABSENT, "");

  /** How far this computer is from a connection. */
  public enum Kind {
    /** A gateway is running and accepts Wakeline. */
    RUNNING,
    /** The program is installed, but no gateway that accepts Wakeline is running. */
    INSTALLED,
    ABSENT
  }
}
