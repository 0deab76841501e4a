package wakeline.demo;

/** A call that the gateway turns down, with its JSON-RPC error code or HTTP status. */
final class RefusalException extends RuntimeException {
  private final int code;

  RefusalException(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  int code() {
    return code;
  }
}
