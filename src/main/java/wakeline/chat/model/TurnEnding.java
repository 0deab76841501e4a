package wakeline.chat.model;

/** How a turn ended. */
public enum TurnEnding {
  ANSWERED,
  STOPPED,
  FAILED,
  /** The gateway's process ended during the turn. */
  CUT_OFF,
  /** The end was not seen, and the gateway's record does not show how it came. */
  UNKNOWN
}
