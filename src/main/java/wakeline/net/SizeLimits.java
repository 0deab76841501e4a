package wakeline.net;

/** Bounds on what crosses the link, so that no gateway can exhaust the app's memory or stack. */
public final class SizeLimits {
  /** The largest frame or HTTP body that is read. */
  public static final int MAX_INBOUND_BYTES = 64 << 20;

  /** The most that may wait in one socket's send queue. */
  public static final int MAX_QUEUED_BYTES = 32 << 20;

  /** The deepest nesting of JSON or YAML that is parsed. */
  public static final int MAX_DEPTH = 200;

  public static final ConnectFailure TOO_LARGE =
      new ConnectFailure(
          ConnectFailure.Kind.TOO_LARGE, "The gateway sent more than the 64 MiB limit at once.");

  public static final ConnectFailure OUT_OF_MEMORY =
      new ConnectFailure(
          ConnectFailure.Kind.TOO_LARGE,
          "Wakeline ran out of memory while reading what the gateway sent. Start it with a larger"
              + " -Xmx in JAVA_TOOL_OPTIONS.");

  private SizeLimits() {}
}
