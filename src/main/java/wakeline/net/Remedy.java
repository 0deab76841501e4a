package wakeline.net;

/** Names a change to a connection that would end a {@link ConnectFailure}. */
public enum Remedy {
  NONE,
  ALLOW_PLAIN_HTTP,
  ALLOW_THIS_NETWORK,
  TRUST_CERTIFICATE,
  SET_ACCESS_HEADERS,
  ENTER_TOKEN,
  USE_LOGIN,
  START_SERVER;

  /** Says how to apply a remedy, which differs between the window and the command line. */
  @FunctionalInterface
  public interface Advice {
    Advice NONE = (_, _) -> "";

    /** Returns one or two sentences, or an empty text. */
    String describe(Remedy remedy, GatewayAddress address);
  }
}
