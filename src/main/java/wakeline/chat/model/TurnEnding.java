package wakeline.chat.model;

/** How a turn ended. */
public enum TurnEnding {
  ANSWERED,
  STOPPED,
  FAILED,
  /** The turn died with the gateway's process. */
  CUT_OFF
}
