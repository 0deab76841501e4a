package wakeline.hermes;

/** Hermes's error codes for chat. It reuses numbers, so each means this only in its own context. */
final class ErrorCodes {
  /** The live id is unknown; the stored one may still resume. */
  static final int NOT_LIVE = 4001;

  static final int BAD_ARGUMENT = 4004;

  static final int NOT_STORED = 4007;

  /** The chat is busy, or has nothing waiting for this answer. */
  static final int NOT_NOW = 4009;

  static final int TOO_LARGE = 4130;
  static final int RETIRING = 5035;

  /** The handler crashed, at an unknown point. */
  static final int INTERNAL = -32603;

  private ErrorCodes() {}
}
