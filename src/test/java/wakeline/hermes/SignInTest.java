package wakeline.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static wakeline.net.ConnectFailure.Kind.NETWORK;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.MockGate.Answer;
import wakeline.net.ConnectFailure;

/** Getting a sign-in, and giving it up. */
class SignInTest extends SignInFixture {

  @Test
  void theOfferListsWhatTheGatewayTakes() throws IOException {
    assertThat(Login.offer(gate.route())).isEqualTo(new Login.Offer(true, true, true));
    gate.nativeFlow = false;
    assertThat(Login.offer(gate.route())).isEqualTo(new Login.Offer(true, true, false));
    gate.gated = false;
    assertThat(Login.offer(gate.route())).isEqualTo(new Login.Offer(false, false, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not json", "{\"version\":2,\"access\":\"a\"}"})
  void withNothingUsableStoredNothingIsSent(String stored) throws IOException {
    if (!stored.isEmpty()) {
      secrets.put(KEY, stored);
    }

    assertTrouble(SIGN_IN, () -> dial(login)).isEqualTo("Sign in to this gateway.");
    assertThat(login.isSignedIn()).isFalse();
    assertThat(gate.requests()).isEmpty();
    assertThat(secrets.get(KEY).orElse("")).isEqualTo(stored);
  }

  @ParameterizedTest
  @EnumSource
  void aSignInOutlivesTheAppAndGivesEachDialItsOwnTicket(Way way) throws IOException {
    signIn(way);
    gate.requests().clear();
    Login next = relaunched();

    assertThat(next.isSignedIn()).isTrue();
    assertThat(dial(next)).startsWith("/api/ws?ticket=ticket-").isNotEqualTo(dial(next));
    assertThat(gate.requests()).containsExactly(MockGate.TICKET, MockGate.TICKET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          401 | {"detail":"Invalid credentials"}           | SIGN_IN      | refused that user name or password
          404 | {"detail":"Unknown provider"}              | SIGN_IN      | does not take a password
          429 | {"detail":"Too many login attempts."}      | NETWORK      | Wait a minute
          503 | {"detail":"Provider unreachable: LDAP"}    | NETWORK      | cannot reach its sign-in provider
          200 | {"ok":true}                                | NETWORK      | no cookie arrived
          500 | {"detail":"cannot check correct horse"}    | NETWORK      | HTTP 500
          401 | <h1>Authorization Required</h1>            | WRONG_SERVER | HTTP 401
          """)
  void aFailedLoginSaysWhyAndKeepsTheEarlierOne(
      int status, String body, ConnectFailure.Kind kind, String words) throws IOException {
    signIn(Way.BROWSER);
    gate.faults.put(MockGate.LOGIN, new Answer(status, body));

    assertTrouble(kind, () -> signIn(Way.PASSWORD))
        .contains(words)
        .doesNotContain(MockGate.PASSWORD);
    assertThat(dial(relaunched())).contains("ticket");
  }

  @Test
  void aPasswordGoesOnlyToAGatedHermes() {
    gate.gated = false;
    assertTrouble(SIGN_IN, () -> signIn(Way.PASSWORD)).contains("session token");
    gate.faults.put("/api/status", new Answer(200, "<h1>Free Wi-Fi</h1>"));
    assertTrouble(ConnectFailure.Kind.WRONG_SERVER, () -> signIn(Way.PASSWORD));

    assertThat(gate.count(MockGate.LOGIN)).isZero();
  }

  @Test
  void aSecretThatTheGatewayEchoesIsNotShown() throws IOException {
    signIn(Way.PASSWORD);
    gate.faults.put(MockGate.TICKET, new Answer(400, "{\"detail\":\"bad access-1=\"}"));

    assertTrouble(NETWORK, () -> dial(login)).endsWith("bad [secret]");
  }

  @Test
  void signingOutForgetsEverything() throws IOException {
    signIn(Way.PASSWORD);
    login.signOut();

    assertThat(secrets.get(KEY)).isEmpty();
    assertTrouble(SIGN_IN, () -> dial(login));
  }

  @Test
  void aStrayVisitNeitherSignsInNorEndsTheWait() throws IOException {
    try (var browser = new ScriptedBrowser("", "")) {
      login.withBrowser(
          gate.route(),
          start -> {
            browser.open(URI.create(redirect(start) + "?code=other&state=other"));
            assertThat(browser.page()).contains("out of date");
            browser.open(start);
          });

      assertThat(browser.page()).contains("You are signed in");
    }
    assertThat(gate.count("/auth/native/token")).isOne();
  }

  @Test
  void aDenialEndsTheWaitAndThePageSaysSo() throws IOException {
    try (var browser = new ScriptedBrowser("", "")) {
      assertTrouble(SIGN_IN, () -> login.withBrowser(gate.route(), at -> browser.open(denial(at))))
          .contains("denied");

      assertThat(browser.page()).contains("You are not signed in");
    }
    assertThat(login.isSignedIn()).isFalse();
  }

  @Test
  void aBrowserThatNeverReturnsIsGivenUpAndItsPortClosed() {
    var back = new AtomicReference<URI>();

    assertTrouble(
            SIGN_IN,
            () -> login.withBrowser(gate.route(), at -> back.set(redirect(at)), Duration.ZERO))
        .contains("in time");
    assertThatExceptionOfType(ConnectException.class)
        .isThrownBy(() -> new Socket(back.get().getHost(), back.get().getPort()).close());
  }

  @Test
  void anInterruptAbandonsTheWaitForTheBrowser() {
    assertTrouble(
            NETWORK, () -> login.withBrowser(gate.route(), _ -> Thread.currentThread().interrupt()))
        .contains("abandoned");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void anOldGatewayOpensNoBrowser() {
    gate.nativeFlow = false;

    assertTrouble(SIGN_IN, () -> signIn(Way.BROWSER))
        .isEqualTo("This gateway is too old for browser sign-in. Use a password.");
    assertThat(gate.count("/auth/native/authorize")).isZero();
  }

  private static URI redirect(URI start) {
    return URI.create(MockGate.query(start).get("redirect_uri"));
  }

  private static URI denial(URI start) {
    return URI.create(
        redirect(start) + "?error=access_denied&state=" + MockGate.query(start).get("state"));
  }
}
