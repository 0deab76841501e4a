package wakeline.demo.wire;

/** A call that the gateway refuses, with its JSON-RPC error code or HTTP status. */
public final class RefusalException extends RuntimeException {
  private final int code;

  public RefusalException(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public int code() {
    return code;
  }
}
