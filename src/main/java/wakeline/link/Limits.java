package wakeline.link;

/** Bounds on what crosses the link, so that no gateway can exhaust the app's memory or stack. */
public final class Limits {
  /** The largest frame or HTTP body that is read. */
  public static final int INBOUND_BYTES = 64 << 20;

  /** The most that may wait in one socket's send queue. */
  public static final int QUEUED_BYTES = 32 << 20;

  /** The deepest nesting of JSON or YAML that is parsed. */
  public static final int DEPTH = 200;

  static final Trouble TOO_LARGE =
      new Trouble(Trouble.Kind.TOO_LARGE, "The gateway sent more than the 64 MiB limit at once.");

  static final Trouble OUT_OF_MEMORY =
      new Trouble(
          Trouble.Kind.TOO_LARGE,
          "Wakeline ran out of memory while reading what the gateway sent. Start it with a larger"
              + " -Xmx in JAVA_TOOL_OPTIONS.");

  private Limits() {}
}
