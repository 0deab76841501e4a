package wakeline.link;

import java.util.Optional;

/**
 * Why a gateway cannot be reached.
 *
 * @param sentence for the user; it holds no secret
 * @param fingerprint the SHA-256 of a certificate that no trusted authority has signed, which the
 *     user may accept as {@link Trust#pinnedSha256}
 * @param remedy what the user could change about the connection
 */
public record Trouble(Kind kind, String sentence, Optional<String> fingerprint, Remedy remedy) {
  static final Trouble NO_ANSWER =
      network(
          "The gateway did not answer in time. Check that it is running, and your VPN if it needs one.");
  static final Trouble NEVER_READY =
      new Trouble(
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

  public Trouble(Kind kind, String sentence, Optional<String> fingerprint) {
    this(
        kind,
        sentence,
        fingerprint,
        fingerprint.isPresent() ? Remedy.TRUST_CERTIFICATE : Remedy.NONE);
  }

  public Trouble(Kind kind, String sentence) {
    this(kind, sentence, Optional.empty());
  }

  public static Trouble network(String sentence) {
    return new Trouble(Kind.NETWORK, sentence);
  }

  public Trouble with(Remedy cure) {
    return new Trouble(kind, sentence, fingerprint, cure);
  }

  /** The same trouble with more said about it. */
  public Trouble followedBy(String more) {
    return new Trouble(kind, (sentence + " " + more).strip(), fingerprint, remedy);
  }
}
