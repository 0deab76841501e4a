package wakeline.link.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.OperatingSystem;
import wakeline.link.LiveLink;
import wakeline.link.ScriptedServer;
import wakeline.link.ScriptedServer.Script;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.proxy.ProxyTest;
import wakeline.net.route.FailureMessages;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.WebSocketDialer;
import wakeline.rig.FaultRelay;
import wakeline.rig.TestCertificateAuthority;

/** The doctor names the step that fails, and the link gives the same sentence. */
class DiagnosisTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final Duration BRIEF = Duration.ofMillis(200);
  private static final Script ACCEPTS = peer -> peer.respond(200, "{}");
  private static final Script FORBIDS = peer -> peer.respond(403, "");

  @AutoClose private final ScriptedServer server = new ScriptedServer();

  DiagnosisTest() throws IOException {}

  @Test
  void aWorkingGatewayPassesEveryStep() {
    server.play(hermes(ACCEPTS, ScriptedServer.GATEWAY));

    assertThat(examine(Route.to(server.address()), true))
        .allMatch(TestStep::ok)
        .map(TestStep::name)
        .containsExactly("DNS", "Connection", "Hermes", "Sign-in", "WebSocket", "Ready");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault("a web server", peer -> peer.respond(404, "no"), "Hermes", "not a Hermes gateway"),
        fault("a portal's 511", peer -> peer.respond(511, ""), "Hermes", "Wi-Fi login page"),
        fault(
            "a portal's redirect",
            redirect("http://portal.invalid/?to=a b"),
            "Hermes",
            "Wi-Fi login page"),
        fault(
            "a portal's page",
            peer -> peer.respond(200, "<meta http-equiv=\"refresh\" content=\"0;url=/in\">"),
            "Hermes",
            "Wi-Fi login page"),
        fault(
            "Cloudflare Access",
            redirect("https://team.cloudflareaccess.com/login"),
            "Hermes",
            "Cloudflare Access"),
        fault("oauth2-proxy", redirect("/oauth2/start"), "Hermes", "An access proxy turned away"),
        fault("https only", redirect("https://box.test/"), "Hermes", "redirects to https"),
        fault(
            "a wrong token",
            hermes(peer -> peer.respond(401, "{\"detail\":\"Unauthorized\"}"), FORBIDS),
            "Sign-in",
            "refused the session token"),
        fault("no upgrade", hermes(ACCEPTS, FORBIDS), "WebSocket", "must allow WebSockets"));
  }

  /** Through a proxy, so that the address need not be loopback, where no portal can be. */
  @ParameterizedTest
  @MethodSource("faults")
  void anAnswerIsToldApart(Script script, String step, String words) throws IOException {
    server.play(script);
    try (var proxy = new ScriptedServer()) {
      proxy.play(peer -> peer.tunnelTo(server));
      assertFails(ProxyTest.through(proxy.address().toString(), "box.test"), step, words);
    }
  }

  @Test
  void aClosedPortFailsAtTheConnection() throws IOException {
    try (var relay = FaultRelay.start(URI.create(server.address().toString()))) {
      relay.refuse(true);

      assertFails(
          Route.to(GatewayAddress.parse(relay.url().toString())),
          "Connection",
          "Nothing is listening");
    }
  }

  @Test
  void aFailedCertificateStepHasTheFingerprint(@TempDir Path folder) throws Exception {
    TestCertificateAuthority.Identity identity =
        new TestCertificateAuthority(folder).selfSigned("IP:127.0.0.1");
    try (var tls = new ScriptedServer(identity.context().getServerSocketFactory())) {
      assertThat(assertFails(Route.to(tls.address()), "Certificate", "not signed").fingerprint())
          .contains(identity.fingerprint());
    }
  }

  @Test
  void aRouteThatDoesNotOpenIsTheFirstStep() {
    assertFails(
        () -> {
          throw new ConnectFailureException(ConnectFailure.network("No tunnel."));
        },
        "Route",
        "No tunnel.");
  }

  @Test
  void theDoctorGivesAForeignServerNoCredentials() {
    List<String> requests = new CopyOnWriteArrayList<>();
    server.play(
        peer -> {
          requests.add(peer.request());
          peer.respond(200, "{}");
        });

    examine(Route.to(server.address()), false);

    assertThat(requests).singleElement().asString().doesNotContain(TOKEN);
  }

  @Test
  void aStepThatGetsNoAnswerTimesOut() throws ConnectFailureException {
    server.play(_ -> {});
    try (var probe =
        new NetworkProbe(
            ProxyTest.through(server.address().toString(), "box.test").open(), BRIEF)) {
      assertThatThrownBy(probe::connect).hasMessageEndingWith("Is your VPN up?");
    }
    var dialer = new WebSocketDialer(endpoint(Route.to(server.address())));
    try (var dial = new TrialDial(dialer, new HermesProtocol(), BRIEF)) {
      assertThatThrownBy(dial::awaitOpen).hasMessageContaining("upgrade got no answer");
      assertThatThrownBy(dial::awaitGreeting).hasMessageContaining("never announced a gateway");
    }
  }

  static Stream<Arguments> failures() {
    var unreachable = new SocketException("Network is unreachable");
    return Stream.of(
        Arguments.of(new UnknownHostException(), true, "The name box.test was not found."),
        Arguments.of(new UnknownHostException(), false, "This computer has no network"),
        Arguments.of(unreachable, false, "This computer has no network"),
        Arguments.of(unreachable, true, "There is no network route to box.test:9119."),
        Arguments.of(new NoRouteToHostException(), true, "There is no network route"),
        Arguments.of(new ConnectException("Connection refused"), false, "Nothing is listening"),
        Arguments.of(new ConnectException("Connection timed out"), true, "Is your VPN up?"));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailureToConnectIsToldApart(IOException failure, boolean online, String words) {
    var openRoute = new OpenRoute(GatewayAddress.parse("box.test"), () -> {});

    assertThat(
            new FailureMessages(openRoute, () -> online, OperatingSystem.LINUX)
                .explain(failure)
                .message())
        .contains(words)
        .doesNotContain("System Settings");
  }

  @Test
  void onMacOsAFailureThatItsPrivacySettingCausesNamesThatSetting() {
    var openRoute = new OpenRoute(GatewayAddress.parse("http://box.local"), () -> {});
    var messages = new FailureMessages(openRoute, () -> true, OperatingSystem.MAC);

    assertThat(Stream.of(new NoRouteToHostException(), new UnknownHostException()))
        .map(failure -> messages.explain(failure).message())
        .allMatch(sentence -> sentence.contains("Privacy & Security › Local Network"));
  }

  private static TestStep assertFails(Route route, String step, String words) {
    List<TestStep> steps = examine(route, false);
    assertThat(steps).filteredOn(each -> !each.ok()).containsExactly(steps.getLast());
    assertThat(steps.getLast().name()).isEqualTo(step);
    try (var link = new LiveLink(route, TOKEN)) {
      assertThat(steps.getLast().message())
          .contains(words)
          .isEqualTo(link.awaitFailure().message());
    }
    return steps.getLast();
  }

  private static List<TestStep> examine(Route route, boolean passes) {
    List<TestStep> steps = new ArrayList<>();
    assertThat(HermesConnectionCheck.run(endpoint(route), steps::add))
        .as("%s", steps)
        .isEqualTo(passes);
    return steps;
  }

  private static HermesEndpoint endpoint(Route route) {
    return new HermesEndpoint(route, new SessionToken(TOKEN));
  }

  private static Script hermes(Script sessions, Script socket) {
    return peer -> {
      if (peer.request().contains("/api/status ")) {
        peer.respond(200, "{\"gateway_running\":false}");
      } else {
        (peer.request().contains("/api/sessions") ? sessions : socket).play(peer);
      }
    };
  }

  private static Script redirect(String location) {
    return peer -> peer.respond(302, "", "Location: " + location);
  }

  private static Arguments fault(String name, Script script, String step, String words) {
    return argumentSet(name, script, step, words);
  }
}
