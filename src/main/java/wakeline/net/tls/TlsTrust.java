package wakeline.net.tls;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import wakeline.net.ConnectFailureException;

/**
 * Says which certificates a gateway may present, beyond those that the OS or the JDK trusts.
 *
 * @param caFile further authorities; it is read anew for each connection
 * @param pinnedSha256 one certificate that the user has accepted, whatever its name and dates
 */
public record TlsTrust(Optional<Path> caFile, Optional<String> pinnedSha256) {
  static final HexFormat FINGERPRINT = HexFormat.ofDelimiter(":").withUpperCase();
  public static final TlsTrust SYSTEM = new TlsTrust(Optional.empty(), Optional.empty());

  /**
   * Takes a fingerprint in either case, with or without colons, or as OpenSSL prints it.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public TlsTrust {
    pinnedSha256 = pinnedSha256.map(TlsTrust::canonical);
  }

  /** Reads the CA file, if there is one, so that a form can show what is wrong with it. */
  public void check() throws ConnectFailureException {
    var _ = extraAuthorities();
  }

  /** Creates a new context each time, because a resumed TLS session would skip the check. */
  public SSLContext context(String host) throws ConnectFailureException {
    var check =
        new GatewayTrustManager(host, extraAuthorities(), SystemTrustStore::load, pinnedSha256);
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {check}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has TLS", e);
    }
  }

  private List<X509Certificate> extraAuthorities() throws ConnectFailureException {
    return caFile.isPresent() ? CaFileReader.read(caFile.get()) : List.of();
  }

  private static String canonical(String fingerprint) {
    String digits = fingerprint.replaceAll("(?i)sha-?256( fingerprint)?=?|[:\\s]", "");
    if (!digits.matches("\\p{XDigit}{64}")) {
      throw new IllegalArgumentException("A SHA-256 fingerprint has 64 hexadecimal digits.");
    }
    return FINGERPRINT.formatHex(HexFormat.of().parseHex(digits));
  }
}
