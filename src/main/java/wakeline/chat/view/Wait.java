package wakeline.chat.view;

/**
 * What a chat is waiting for.
 *
 * @param bytes how many have arrived during this wait
 * @param rows how many rows of the history have arrived during this wait
 */
public record Wait(Reason reason, long bytes, int rows) {
  /** The things that a chat can wait for. */
  public enum Reason {
    /** The copy on this computer is being read. */
    DISK,
    /** There is something to send or to fetch, and the link is down. */
    LINK,
    /** The gateway is opening the chat. Hermes 0.19 sends the whole history meanwhile. */
    ATTACH,
    /** The chat needs rows, and another chat's transfer comes first. */
    OTHER_TRANSFER,
    /** The newest rows are on their way. Nothing is sent until they are here. */
    NEW_ROWS,
    /** The rows of a gap are on their way. */
    OLDER_ROWS,
    /** A message waits for the running turn to end. */
    TURN,
    /** A message waits for the answer to a ping. */
    PING,
    /** A message waits because sending is paused. */
    PAUSE,
    /** A message waits for its attachments to be uploaded. */
    UPLOAD,
    /** A message waits until the user has decided on an earlier message or a lost turn. */
    DECISION,
    /** A message waits for another try, or for another call to the gateway to finish. */
    RETRY
  }

  public static Wait of(Reason reason) {
    return new Wait(reason, 0, 0);
  }
}
