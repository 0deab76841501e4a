package wakeline.net;

import java.util.Optional;

/**
 * Explains why a gateway cannot be reached.
 *
 * @param message text for the user, which holds no secret
 * @param fingerprint the SHA-256 of a certificate that no trusted authority has signed, which the
 *     user may choose to pin
 * @param remedy what the user could change about the connection
 */
public record ConnectFailure(
    Kind kind, String message, Optional<String> fingerprint, Remedy remedy) {
  public static final ConnectFailure NO_ANSWER =
      network(
          "The gateway did not answer in time. Check that it is running, and your VPN if it needs one.");
  public static final ConnectFailure NEVER_READY =
      new ConnectFailure(
          Kind.WRONG_SERVER,
          "The server opened a WebSocket but never announced a gateway. Check the address.");

  /** The kind decides what the client does next. */
  public enum Kind {
    /** The failure may end by itself. */
    NETWORK,
    /** A portal, a proxy or another service answered in place of the gateway. */
    WRONG_SERVER,
    /** The gateway sent more than the size limit at once. */
    TOO_LARGE,
    /** The gateway itself refused the credentials. Only this stops the retries. */
    SIGN_IN
  }

  public ConnectFailure(Kind kind, String message, Optional<String> fingerprint) {
    this(
        kind,
        message,
        fingerprint,
        fingerprint.isPresent() ? Remedy.TRUST_CERTIFICATE : Remedy.NONE);
  }

  public ConnectFailure(Kind kind, String message) {
    this(kind, message, Optional.empty());
  }

  public static ConnectFailure network(String message) {
    return new ConnectFailure(Kind.NETWORK, message);
  }

  public ConnectFailure with(Remedy newRemedy) {
    return new ConnectFailure(kind, message, fingerprint, newRemedy);
  }

  /** Returns the same failure with more text after its message. */
  public ConnectFailure append(String more) {
    return new ConnectFailure(kind, (message + " " + more).strip(), fingerprint, remedy);
  }
}
