package wakeline.net.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.net.ConnectFailureException;

/** Reads certificates from PEM, DER or PKCS #7, however an editor has saved the text. */
final class CaFileReader {
  private static final int MAX_BYTES = 4 << 20;
  private static final Pattern BLOCK =
      Pattern.compile(
          "-----BEGIN (?:(?:X509 |TRUSTED )?CERTIFICATE|PKCS7)-----([^-]*+)(-----END)?");

  private CaFileReader() {}

  static List<X509Certificate> read(Path file) throws ConnectFailureException {
    byte[] bytes = bytesOf(file);
    // Without its zero bytes, UTF-16 reads as ASCII.
    String text = new String(bytes, ISO_8859_1).replace("\0", "");
    List<X509Certificate> certificates = new ArrayList<>();
    Matcher block = BLOCK.matcher(text);
    for (int number = 1; block.find(); number++) {
      List<X509Certificate> found = block.group(2) == null ? List.of() : fromBase64(block.group(1));
      if (found.isEmpty()) {
        throw invalid(file, "is damaged: certificate " + number + " is cut short or altered");
      }
      certificates.addAll(found);
    }
    if (certificates.isEmpty()) {
      certificates.addAll(fromDer(bytes));
    }
    if (certificates.isEmpty()) {
      throw invalid(
          file,
          text.contains("PRIVATE KEY-----")
              ? "holds a private key. Choose the authority's certificate instead"
              : "holds no certificate. It must be PEM or DER, as .pem, .crt and .cer files are");
    }
    return certificates;
  }

  private static byte[] bytesOf(Path file) throws ConnectFailureException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw invalid(file, "is a folder or a device, not a file");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw invalid(file, "does not exist");
    } catch (AccessDeniedException e) {
      throw invalid(file, "may not be read by this user");
    } catch (IOException e) {
      throw invalid(file, "cannot be read");
    }
    if (bytes.length > MAX_BYTES) {
      throw invalid(file, "is over the limit of 4 MiB");
    }
    return bytes;
  }

  private static List<X509Certificate> fromBase64(String body) {
    try {
      return fromDer(Base64.getMimeDecoder().decode(body));
    } catch (IllegalArgumentException notBase64) {
      return List.of();
    }
  }

  private static List<X509Certificate> fromDer(byte[] der) {
    List<X509Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      try {
        factory
            .generateCertificates(new ByteArrayInputStream(der))
            .forEach(each -> certificates.add((X509Certificate) each));
      } catch (CertificateException e) {
        // OpenSSL's "trusted certificate" has settings of its own after the certificate.
        certificates.add(
            (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(der)));
      }
      return certificates;
    } catch (CertificateException notACertificate) {
      return List.of();
    }
  }

  private static ConnectFailureException invalid(Path file, String reason) {
    return new ConnectFailureException("The CA file " + file + " " + reason + ".");
  }
}
