package wakeline.net.tls;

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
import wakeline.link.LinkStatus;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.rig.TestCertificateAuthority;
import wakeline.rig.TestCertificateAuthority.Identity;

/** Every verdict on a certificate is checked for the socket and for REST. */
public class TlsTrustTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final String HERE = "IP:127.0.0.1";
  private static TestCertificateAuthority authority;
  private static TlsTrust privateCa;

  @BeforeAll
  static void makeAuthority(@TempDir Path folder) throws Exception {
    authority = new TestCertificateAuthority(folder);
    privateCa = new TlsTrust(Optional.of(authority.file()), Optional.empty());
  }

  @Test
  void aPrivateAuthorityIsTrustedAcrossARenewal() throws Exception {
    assertAccepted(authority.issue(HERE), privateCa);
    assertAccepted(authority.issue(HERE), privateCa);
  }

  @Test
  void anUnknownSignerIsRefusedWithTheFingerprintToAccept() throws Exception {
    Identity identity = authority.issue(HERE);

    ConnectFailure failure = refusal(identity, TlsTrust.SYSTEM);

    assertThat(failure.message()).endsWith("is not signed by an authority that Wakeline trusts.");
    assertThat(failure.fingerprint()).contains(identity.fingerprint());
  }

  @Test
  void aTrustedCertificateForAnotherNameIsRefusedAndNotOfferedForPinning() throws Exception {
    ConnectFailure failure = refusal(authority.issue("DNS:elsewhere.invalid"), privateCa);

    assertThat(failure.message()).contains("is for another name");
    assertThat(failure.fingerprint()).isEmpty();
  }

  @Test
  void anExpiredCertificateIsRefusedAndNotOfferedForPinning() throws Exception {
    ConnectFailure failure = refusal(authority.issueExpired(HERE), privateCa);

    assertThat(failure.message()).endsWith("is out of date, or this computer's clock is wrong.");
    assertThat(failure.fingerprint()).isEmpty();
  }

  @Test
  void aPinAcceptsThatCertificateAloneAndShowsBothWhenItIsSwapped() throws Exception {
    Identity first = authority.selfSigned("DNS:nas");
    Identity second = authority.selfSigned(HERE);
    var pinned = new TlsTrust(Optional.empty(), Optional.of(first.fingerprint()));
    assertAccepted(first, pinned);

    ConnectFailure swapped = refusal(second, pinned);

    assertThat(swapped.message()).containsSubsequence(first.fingerprint(), second.fingerprint());
    assertAccepted(second, new TlsTrust(Optional.empty(), swapped.fingerprint()));
  }

  @Test
  void anOldPinDoesNotLockOutACertificateFromATrustedAuthority() throws Exception {
    assertAccepted(
        authority.issue(HERE), new TlsTrust(privateCa.caFile(), Optional.of("ab".repeat(32))));
  }

  @Test
  void anAuthorityThatOnlyTheSystemKnowsIsTrusted() throws Exception {
    List<X509Certificate> system =
        SystemTrustStore.load(Map.of("SSL_CERT_FILE", authority.file().toString()));
    SSLContext client = SSLContext.getInstance("TLS");
    var check = new GatewayTrustManager("127.0.0.1", List.of(), () -> system, Optional.empty());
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
    var trust = new TlsTrust(Optional.of(gone), Optional.empty());
    String sentence = "The CA file " + gone + " does not exist.";

    assertThatThrownBy(trust::check).hasMessage(sentence);
    assertThat(refusal(authority.issue(HERE), trust).message()).isEqualTo(sentence);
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

  private static TlsTrust pin(String typed) {
    return new TlsTrust(Optional.empty(), Optional.of(typed));
  }

  private static void assertAccepted(Identity identity, TlsTrust trust) throws Exception {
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
  private static ConnectFailure refusal(Identity identity, TlsTrust trust) throws Exception {
    List<String> requests = new CopyOnWriteArrayList<>();
    try (var server = serverWith(identity)) {
      server.play(peer -> requests.add(peer.request()));
      var route = new DirectRoute(server.address(), trust, Map.of());
      ConnectFailure failure =
          catchThrowableOfType(ConnectFailureException.class, () -> get(route)).failure();
      try (var link = new LiveLink(route, TOKEN)) {
        assertThat(link.awaitFailure()).isEqualTo(failure);
        assertThat(link.status().state()).isEqualTo(LinkStatus.State.RECONNECTING);
      }
      assertThat(requests).isEmpty();
      return failure;
    }
  }

  private static ScriptedServer serverWith(Identity identity) throws Exception {
    return new ScriptedServer(identity.context().getServerSocketFactory());
  }

  public static GatewayHttp.Response get(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return new GatewayHttp(openRoute, Duration.ofMinutes(1)).send("GET", "/", Map.of(), null);
    }
  }
}
