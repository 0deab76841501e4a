package wakeline.link;

/** A change to a connection that would end a {@link Trouble}. */
public enum Remedy {
  NONE,
  ALLOW_PLAIN_HTTP,
  ALLOW_THIS_NETWORK,
  TRUST_CERTIFICATE,
  SET_ACCESS_HEADERS,
  ENTER_TOKEN,
  USE_LOGIN;

  /** Says how to apply a remedy, which differs between the window and the command line. */
  @FunctionalInterface
  public interface Advice {
    Advice SILENT = (_, _) -> "";

    /** One or two sentences, or none. */
    String on(Remedy remedy, GatewayAddress address);
  }
}
