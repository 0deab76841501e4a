package wakeline.net.tls;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.rig.TestCertificateAuthority;

class CaFileReaderTest {
  @TempDir private static Path folder;
  private static String pem;
  private static String key;
  private static Certificate certificate;
  private static byte[] pkcs7;

  @BeforeAll
  static void makeCertificate() throws Exception {
    TestCertificateAuthority.Identity identity =
        new TestCertificateAuthority(folder).selfSigned("DNS:box.test");
    pem = Files.readString(identity.certificate());
    key = Files.readString(identity.key());
    var factory = CertificateFactory.getInstance("X.509");
    certificate = factory.generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
    pkcs7 = factory.generateCertPath(List.of(certificate)).getEncoded("PKCS7");
  }

  static Stream<Arguments> readable() throws Exception {
    return Stream.of(
        text("PEM", pem, 1),
        argumentSet("DER", certificate.getEncoded(), 1),
        argumentSet("PKCS #7", pkcs7, 1),
        text("CRLF and a BOM", "\ufeff" + pem.replace("\n", "\r\n"), 1),
        argumentSet("UTF-16", pem.getBytes(UTF_16), 1),
        argumentSet("PowerShell's UTF-16", ("\ufeff" + pem).getBytes(UTF_16LE), 1),
        text("indented", pem.indent(4), 1),
        text("on one line", pem.replace('\n', ' '), 1),
        text("two, joined with no line end", pem.strip() + pem, 2),
        text("among comments and a key", "# Büro\n" + pem + key + "subject=x\n" + pem, 2));
  }

  @ParameterizedTest
  @MethodSource("readable")
  void isRead(byte[] content, int count) throws Exception {
    assertThat(CaFileReader.read(write(content))).hasSize(count).allMatch(certificate::equals);
  }

  static Stream<Arguments> unreadable() throws Exception {
    return Stream.of(
        text("empty", "", "holds no certificate"),
        text("a web page", "<html>Not found</html>", "holds no certificate"),
        text("a key", key, "holds a private key"),
        text("cut short", pem + pem.substring(0, 200), "certificate 2 is cut short"),
        text("a line lost", pem.replaceFirst("\n.*\n", "\n"), "certificate 1 is cut short"),
        argumentSet("half a DER", Arrays.copyOf(certificate.getEncoded(), 99), "holds no"),
        argumentSet("huge", new byte[(4 << 20) + 1], "over the limit of 4 MiB"));
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void isExplained(byte[] content, String why) throws Exception {
    Path file = write(content);

    assertThatThrownBy(() -> CaFileReader.read(file)).hasMessageContainingAll(file.toString(), why);
  }

  @Test
  void aFolderIsExplained() {
    assertThatThrownBy(() -> CaFileReader.read(folder)).hasMessageContaining("is a folder");
  }

  private static Arguments text(String name, String content, Object expected) {
    return argumentSet(name, content.getBytes(UTF_8), expected);
  }

  private static Path write(byte[] content) throws Exception {
    return Files.write(folder.resolve("chosen.crt"), content);
  }
}
