package wakeline.chat;

/** How a turn ended. */
public enum Ending {
  ANSWERED,
  STOPPED,
  FAILED,
  /** The turn died with the gateway's process. */
  CUT_OFF
}
