package wakeline.net;

import java.util.Optional;
import wakeline.net.tls.TlsTrust;

/**
 * Why a gateway cannot be reached.
 *
 * @param message for the user; it holds no secret
 * @param fingerprint the SHA-256 of a certificate that no trusted authority has signed, which the
 *     user may accept as {@link TlsTrust#pinnedSha256}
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

  /** What went wrong, as far as it changes what the client does next. */
  public enum Kind {
    /** Anything that may mend by itself. */
    NETWORK,
    /** Something answered, but not the gateway: a portal, a proxy, another service. */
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

  /** The same trouble with more said about it. */
  public ConnectFailure append(String more) {
    return new ConnectFailure(kind, (message + " " + more).strip(), fingerprint, remedy);
  }
}
