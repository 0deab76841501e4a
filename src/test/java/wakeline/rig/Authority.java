package wakeline.rig;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A private certificate authority in a folder, made with {@code openssl}. */
public final class Authority {
  private static final String NEW_KEY =
      "req -config openssl.cnf -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

  private final Path folder;
  private int issued;

  /** A server's certificate and key, as PEM files. */
  public record Identity(Path certificate, Path key) {

    public String fingerprint() throws IOException, GeneralSecurityException {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(read().getEncoded());
      return HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest);
    }

    /** For a server in this JVM. */
    public SSLContext context() throws IOException, GeneralSecurityException {
      byte[] der = Base64.getMimeDecoder().decode(Files.readString(key).replaceAll("-.*-", ""));
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      char[] password = "test-only".toCharArray();
      store.setKeyEntry(
          "server",
          KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(der)),
          password,
          new Certificate[] {read()});
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    }

    private Certificate read() throws IOException, GeneralSecurityException {
      try (InputStream in = Files.newInputStream(certificate)) {
        return CertificateFactory.getInstance("X.509").generateCertificate(in);
      }
    }
  }

  public Authority(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    Files.writeString(
        folder.resolve("openssl.cnf"),
        "[req]\ndistinguished_name=name\n[name]\n[ca]\nbasicConstraints=critical,CA:true\n");
    openssl(NEW_KEY + " -x509 -extensions ca -subj /CN=Test-CA -keyout ca.key -out ca.pem");
  }

  /** The CA file that a client needs. */
  public Path file() {
    return folder.resolve("ca.pem");
  }

  /** A certificate for a name such as {@code IP:127.0.0.1} or {@code DNS:box.test}. */
  public Identity issue(String name) throws IOException {
    return sign(name, "-CA ca.pem -CAkey ca.key -days 2");
  }

  public Identity issueExpired(String name) throws IOException {
    return sign(name, "-CA ca.pem -CAkey ca.key -days -1");
  }

  /** A certificate that this authority has nothing to do with. */
  public Identity selfSigned(String name) throws IOException {
    return sign(name, "-signkey @.key -days 2");
  }

  private synchronized Identity sign(String name, String signer) throws IOException {
    String stem = String.valueOf(++issued);
    Files.writeString(folder.resolve(stem + ".ext"), "subjectAltName=" + name);
    openssl((NEW_KEY + " -subj /CN=server -keyout @.key -out @.csr").replace("@", stem));
    openssl(
        ("x509 -req -in @.csr -extfile @.ext -set_serial @ -out @.pem " + signer)
            .replace("@", stem));
    return new Identity(folder.resolve(stem + ".pem"), folder.resolve(stem + ".key"));
  }

  private void openssl(String arguments) throws IOException {
    Programs.run(folder, "openssl", arguments.split(" ", -1));
  }
}
