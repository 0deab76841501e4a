package wakeline.net.tls;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertPathValidatorException.BasicReason;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/**
 * Accepts the pinned certificate, or one for the right name from a trusted authority. The JDK does
 * the validating; this chooses the authorities and says why a certificate was rejected.
 */
public final class GatewayTrustManager extends X509ExtendedTrustManager {
  private static final Integer DNS_NAME = 2;
  private static final String UNSUPPORTED = "Only a server's certificate on a socket is checked";

  private final String host;
  private final List<X509Certificate> extraAuthorities;
  private final Supplier<List<X509Certificate>> system;
  private final Optional<String> pin;

  /**
   * Explains a rejected certificate. One from a trusted authority has no fingerprint here, because
   * pinning it would lock the user out at its next renewal.
   */
  public static final class Rejection extends CertificateException {
    private final @Nullable String fingerprint;

    private Rejection(String reason, @Nullable String fingerprint) {
      super(reason);
      this.fingerprint = fingerprint;
    }

    public ConnectFailure toFailure(String name) {
      return new ConnectFailure(
          ConnectFailure.Kind.NETWORK,
          "The certificate of " + name + " " + getMessage() + ".",
          Optional.ofNullable(fingerprint));
    }
  }

  GatewayTrustManager(
      String host,
      List<X509Certificate> extraAuthorities,
      Supplier<List<X509Certificate>> system,
      Optional<String> pin) {
    this.host = host;
    this.extraAuthorities = extraAuthorities;
    this.system = system;
    this.pin = pin;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    String presented = fingerprint(chain[0]);
    if (pin.equals(Optional.of(presented))) {
      return;
    }
    X509ExtendedTrustManager authority =
        authorityOf(chain, type).orElseThrow(() -> unknown(presented));
    try {
      // With the socket, the JDK checks the name as well.
      authority.checkServerTrusted(chain, type, socket);
    } catch (CertificateException e) {
      if (!host.contains("_") || !namesHost(chain[0])) {
        throw new Rejection(
            "is for another name. Use the full name that it was issued for, or look for a Wi-Fi login page",
            null);
      }
    }
  }

  /** The JDK matches no name with an underscore, although a wildcard or a private CA covers one. */
  private boolean namesHost(X509Certificate certificate) throws CertificateException {
    String wildcard = host.replaceFirst("^[^.]+(?=\\.[^.]+\\.[^.])", "*");
    return Stream.ofNullable(certificate.getSubjectAlternativeNames())
        .flatMap(Collection::stream)
        .filter(entry -> entry.getFirst().equals(DNS_NAME))
        .map(entry -> entry.get(1).toString())
        .anyMatch(name -> name.equalsIgnoreCase(host) || name.equalsIgnoreCase(wildcard));
  }

  /** Tries the cheapest source first, because the OS's store is slow to read. */
  private Optional<X509ExtendedTrustManager> authorityOf(X509Certificate[] chain, String type)
      throws Rejection {
    List<Supplier<Optional<X509ExtendedTrustManager>>> sources =
        List.of(
            () -> trusting(extraAuthorities),
            () -> Optional.of(manager(null)),
            () -> trusting(system.get()));
    boolean outOfDate = false;
    for (var source : sources) {
      Optional<X509ExtendedTrustManager> authority = source.get();
      try {
        if (authority.isPresent() && authority.get().getAcceptedIssuers().length > 0) {
          authority.get().checkServerTrusted(chain, type);
          return authority;
        }
      } catch (CertificateException e) {
        outOfDate |=
            e.getCause() instanceof CertPathValidatorException invalid
                && (invalid.getReason() == BasicReason.EXPIRED
                    || invalid.getReason() == BasicReason.NOT_YET_VALID);
      }
    }
    if (outOfDate) {
      throw new Rejection("is out of date, or this computer's clock is wrong", null);
    }
    return Optional.empty();
  }

  private Rejection unknown(String presented) {
    return new Rejection(
        pin.map(
                accepted ->
                    "has changed: you accepted " + accepted + ", and it is now " + presented)
            .orElse("is not signed by an authority that Wakeline trusts"),
        presented);
  }

  private static String fingerprint(X509Certificate certificate) throws CertificateException {
    try {
      return TlsTrust.FINGERPRINT.formatHex(
          MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  private static Optional<X509ExtendedTrustManager> trusting(List<X509Certificate> authorities) {
    return authorities.isEmpty() ? Optional.empty() : Optional.of(manager(authorities));
  }

  /** Null stands for the JDK's own authorities. */
  private static X509ExtendedTrustManager manager(@Nullable List<X509Certificate> authorities) {
    try {
      KeyStore store = null;
      if (authorities != null) {
        store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (X509Certificate authority : authorities) {
          store.setCertificateEntry(String.valueOf(store.size()), authority);
        }
      }
      var factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(store);
      return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("Every JDK has PKIX", e);
    }
  }

  // Wakeline is only a client, and uses only sockets, so the other checks refuse every certificate.

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException(UNSUPPORTED);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    throw new CertificateException(UNSUPPORTED);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException(UNSUPPORTED);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    throw new CertificateException(UNSUPPORTED);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    throw new CertificateException(UNSUPPORTED);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
