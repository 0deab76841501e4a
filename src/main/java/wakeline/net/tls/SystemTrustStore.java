package wakeline.net.tls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.net.ConnectFailureException;

/** Loads the authorities that the operating system trusts, which the JDK does not consult. */
final class SystemTrustStore {
  private static final Logger LOG = LoggerFactory.getLogger(SystemTrustStore.class);

  /** These hold Windows's roots, macOS's built-in ones, and those that a Mac's users have added. */
  private static final List<String> STORES =
      List.of("Windows-ROOT", "KeychainStore-ROOT", "KeychainStore");

  /** Debian, Arch and Alpine use the first bundle, Fedora the second and openSUSE the third. */
  private static final List<String> BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
          "/etc/ssl/ca-bundle.pem");

  private SystemTrustStore() {}

  static List<X509Certificate> load() {
    return load(System.getenv());
  }

  /** Reads the stores anew each time, so that an authority installed a moment ago counts. */
  static List<X509Certificate> load(Map<String, String> environment) {
    List<X509Certificate> all = new ArrayList<>();
    STORES.stream()
        .filter(type -> Security.getProviders("KeyStore." + type) != null)
        .forEach(type -> all.addAll(inStore(type)));
    Stream.concat(Stream.ofNullable(environment.get("SSL_CERT_FILE")), BUNDLES.stream())
        .map(Path::of)
        .filter(Files::isRegularFile)
        .findFirst()
        .ifPresent(bundle -> all.addAll(inBundle(bundle)));
    return all;
  }

  private static List<X509Certificate> inStore(String type) {
    List<X509Certificate> found = new ArrayList<>();
    try {
      KeyStore store = KeyStore.getInstance(type);
      store.load(null, null);
      for (String alias : Collections.list(store.aliases())) {
        if (store.isCertificateEntry(alias)
            && store.getCertificate(alias) instanceof X509Certificate certificate) {
          found.add(certificate);
        }
      }
    } catch (GeneralSecurityException | IOException e) {
      LOG.warn("Cannot read the trust store {}", type, e);
    }
    return found;
  }

  private static List<X509Certificate> inBundle(Path bundle) {
    try {
      return CaFileReader.read(bundle);
    } catch (ConnectFailureException e) {
      LOG.warn("Cannot use the system's authorities. {}", e.getMessage());
      return List.of();
    }
  }
}
