package wakeline.rig;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A private certificate authority in a folder. */
public final class TestCertificateAuthority {
  private static final X500Name AUTHORITY = new X500Name("CN=Test-CA");
  private static final X500Name SERVER = new X500Name("CN=server");
  private static final Duration VALID = Duration.ofDays(2);

  private final Path folder;
  private final KeyPair keys = newKeys();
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

  public TestCertificateAuthority(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    var certificate =
        draft(AUTHORITY, AUTHORITY, keys.getPublic(), VALID)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(true));
    write(file(), "CERTIFICATE", sign(certificate, keys));
  }

  /** The CA file that a client needs. */
  public Path file() {
    return folder.resolve("ca.pem");
  }

  /** A certificate for names such as {@code IP:127.0.0.1,DNS:box.test}. */
  public Identity issue(String names) throws IOException {
    return identity(names, false, VALID);
  }

  public Identity issueExpired(String names) throws IOException {
    return identity(names, false, Duration.ofDays(-1));
  }

  /** A certificate that this authority has nothing to do with. */
  public Identity selfSigned(String names) throws IOException {
    return identity(names, true, VALID);
  }

  private synchronized Identity identity(String names, boolean selfSigned, Duration left)
      throws IOException {
    KeyPair own = newKeys();
    var subjects =
        Stream.of(names.split(",")).map(TestCertificateAuthority::name).toArray(GeneralName[]::new);
    var certificate =
        draft(selfSigned ? SERVER : AUTHORITY, SERVER, own.getPublic(), left)
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(subjects));
    return new Identity(
        write(
            folder.resolve(issued + ".pem"),
            "CERTIFICATE",
            sign(certificate, selfSigned ? own : keys)),
        write(folder.resolve(issued + ".key"), "PRIVATE KEY", own.getPrivate().getEncoded()));
  }

  private X509v3CertificateBuilder draft(
      X500Name issuer, X500Name subject, PublicKey key, Duration left) {
    Instant now = Instant.now();
    return new JcaX509v3CertificateBuilder(
        issuer,
        BigInteger.valueOf(++issued),
        Date.from(now.minus(VALID)),
        Date.from(now.plus(left)),
        subject,
        key);
  }

  private static GeneralName name(String typed) {
    String[] parts = typed.strip().split(":", 2);
    return new GeneralName(
        parts[0].equals("IP") ? GeneralName.iPAddress : GeneralName.dNSName, parts[1]);
  }

  private static byte[] sign(X509v3CertificateBuilder certificate, KeyPair signer)
      throws IOException {
    try {
      return certificate
          .build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate()))
          .getEncoded();
    } catch (OperatorCreationException e) {
      throw new IOException(e);
    }
  }

  private static Path write(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
  }

  private static KeyPair newKeys() {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has EC keys", e);
    }
  }
}
