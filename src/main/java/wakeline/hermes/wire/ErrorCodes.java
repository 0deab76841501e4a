package wakeline.hermes.wire;

/** Hermes's error codes. It reuses numbers, so a name holds only for the calls that test for it. */
public final class ErrorCodes {
  /** The live id is unknown, but the stored one may still resume. */
  public static final int NOT_LIVE = 4001;

  public static final int BAD_ARGUMENT = 4004;

  public static final int NOT_STORED = 4007;

  /** The chat is busy, or has nothing waiting for this answer. */
  public static final int NOT_NOW = 4009;

  public static final int TOO_LARGE = 4130;
  public static final int RETIRING = 5035;

  /** The handler crashed, at an unknown point. */
  public static final int INTERNAL = -32603;

  public static final int UNKNOWN_METHOD = -32601;

  private ErrorCodes() {}
}
