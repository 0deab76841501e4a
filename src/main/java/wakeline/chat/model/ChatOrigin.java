package wakeline.chat.model;

/**
 * Where a chat was started.
 *
 * @param source the gateway's word for it, such as {@code telegram}; empty if that is unknown
 * @param jobId is the same for all runs of one scheduled job, and empty for any other chat
 */
public record ChatOrigin(Kind kind, String source, String jobId) {
  public static final ChatOrigin OWN = new ChatOrigin(Kind.OWN, "", "");

  /** The names are stored. */
  public enum Kind {
    /** The user started it, in Wakeline or in another client. */
    OWN,
    JOB,
    /** It came through a messaging platform. */
    BOT
  }
}
