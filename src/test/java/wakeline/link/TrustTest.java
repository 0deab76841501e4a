package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.Authority;
import wakeline.rig.Authority.Identity;

/** Every verdict on a certificate is checked for the socket and for REST. */
class TrustTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final String HERE = "IP:127.0.0.1";
  private static Authority authority;
  private static Trust privateCa;

  @BeforeAll
  static void makeAuthority(@TempDir Path folder) throws Exception {
    authority = new Authority(folder);
    privateCa = new Trust(Optional.of(authority.file()), Optional.empty());
  }

  @Test
  void aPrivateAuthorityIsTrustedAcrossARenewal() throws Exception {
    assertAccepted(authority.issue(HERE), privateCa);
    assertAccepted(authority.issue(HERE), privateCa);
  }

  @Test
  void anUnknownSignerIsRefusedWithTheFingerprintToAccept() throws Exception {
    Identity identity = authority.issue(HERE);

    Trouble trouble = refusal(identity, Trust.SYSTEM);

    assertThat(trouble.sentence()).endsWith("is not signed by an authority that Wakeline trusts.");
    assertThat(trouble.fingerprint()).contains(identity.fingerprint());
  }

  @Test
  void aTrustedCertificateForAnotherNameIsRefusedAndNotOfferedForPinning() throws Exception {
    Trouble trouble = refusal(authority.issue("DNS:elsewhere.invalid"), privateCa);

    assertThat(trouble.sentence()).contains("is for another name");
    assertThat(trouble.fingerprint()).isEmpty();
  }

  @Test
  void anExpiredCertificateIsRefusedAndNotOfferedForPinning() throws Exception {
    Trouble trouble = refusal(authority.issueExpired(HERE), privateCa);

    assertThat(trouble.sentence()).endsWith("is out of date, or this computer's clock is wrong.");
    assertThat(trouble.fingerprint()).isEmpty();
  }

  @Test
  void aPinAcceptsThatCertificateAloneAndShowsBothWhenItIsSwapped() throws Exception {
    Identity first = authority.selfSigned("DNS:nas");
    Identity second = authority.selfSigned(HERE);
    var pinned = new Trust(Optional.empty(), Optional.of(first.fingerprint()));
    assertAccepted(first, pinned);

    Trouble swapped = refusal(second, pinned);

    assertThat(swapped.sentence()).containsSubsequence(first.fingerprint(), second.fingerprint());
    assertAccepted(second, new Trust(Optional.empty(), swapped.fingerprint()));
  }

  @Test
  void anOldPinDoesNotLockOutACertificateFromATrustedAuthority() throws Exception {
    assertAccepted(
        authority.issue(HERE), new Trust(privateCa.caFile(), Optional.of("ab".repeat(32))));
  }

  @Test
  void anAuthorityThatOnlyTheSystemKnowsIsTrusted() throws Exception {
    List<X509Certificate> system =
        Authorities.ofSystem(Map.of("SSL_CERT_FILE", authority.file().toString()));
    SSLContext client = SSLContext.getInstance("TLS");
    var check = new CertificateCheck("127.0.0.1", List.of(), () -> system, Optional.empty());
    client.init(null, new TrustManager[] {check}, null);

    try (var server = serverWith(authority.issue(HERE));
        var socket =
            (SSLSocket)
                client.getSocketFactory().createSocket("127.0.0.1", server.address().port())) {
      assertThat(socket.getSession().getPeerPrincipal().getName()).isEqualTo("CN=server");
    }
  }

  @Test
  void aCaFileThatHasGoneIsNamed() throws Exception {
    Path gone = authority.file().resolveSibling("gone.pem");
    var trust = new Trust(Optional.of(gone), Optional.empty());
    String sentence = "The CA file " + gone + " does not exist.";

    assertThatThrownBy(trust::check).hasMessage(sentence);
    assertThat(refusal(authority.issue(HERE), trust).sentence()).isEqualTo(sentence);
  }

  @Test
  void aFingerprintIsReadAsToolsPrintIt() {
    String canonical = "AB:".repeat(31) + "AB";

    assertThat(
            List.of(
                canonical.toLowerCase(Locale.ROOT),
                " " + "ab".repeat(32) + "\n",
                "sha256 Fingerprint=" + canonical))
        .allSatisfy(typed -> assertThat(pin(typed).pinnedSha256()).contains(canonical));
    assertThatIllegalArgumentException().isThrownBy(() -> pin("ab".repeat(20)));
  }

  private static Trust pin(String typed) {
    return new Trust(Optional.empty(), Optional.of(typed));
  }

  private static void assertAccepted(Identity identity, Trust trust) throws Exception {
    try (var server = serverWith(identity)) {
      var route = new DirectRoute(server.address(), trust, Map.of());
      try (var link = new LiveLink(route, TOKEN)) {
        link.assertWorks();
      }
      server.play(peer -> peer.respond(200, "hello"));
      assertThat(get(route).body()).isEqualTo("hello");
    }
  }

  /** Also checks that nothing was sent, and that the link keeps trying. */
  private static Trouble refusal(Identity identity, Trust trust) throws Exception {
    List<String> requests = new CopyOnWriteArrayList<>();
    try (var server = serverWith(identity)) {
      server.play(peer -> requests.add(peer.request()));
      var route = new DirectRoute(server.address(), trust, Map.of());
      Trouble trouble = catchThrowableOfType(TroubleException.class, () -> get(route)).trouble();
      try (var link = new LiveLink(route, TOKEN)) {
        assertThat(link.awaitTrouble()).isEqualTo(trouble);
        assertThat(link.status().state()).isEqualTo(LinkStatus.State.RECONNECTING);
      }
      assertThat(requests).isEmpty();
      return trouble;
    }
  }

  private static ScriptedServer serverWith(Identity identity) throws Exception {
    return new ScriptedServer(identity.context().getServerSocketFactory());
  }

  static GatewayHttp.Response get(Route route) throws TroubleException {
    try (Passage passage = route.open()) {
      return new GatewayHttp(passage, Duration.ofMinutes(1)).send("GET", "/", Map.of(), null);
    }
  }
}
