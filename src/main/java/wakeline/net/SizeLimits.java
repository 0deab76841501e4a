package wakeline.net;

/** Limits what crosses the link, so that no gateway can exhaust the app's memory or stack. */
public final class SizeLimits {
  /** This limits each message once it is inflated, and each HTTP body. */
  public static final int MAX_INBOUND_BYTES = 64 << 20;

  /** This limits each socket's send queue. */
  public static final int MAX_QUEUED_CHARS = 32 << 20;

  /** This limits the nesting of JSON and YAML. */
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
