package wakeline.hermes.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static wakeline.net.ConnectFailure.Kind.NETWORK;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.auth.MockAuthServer.Response;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;

/** Getting a sign-in, and giving it up. */
class SignInTest extends SignInFixture {

  @Test
  void theOfferListsWhatTheGatewayTakes() throws IOException {
    assertThat(offer()).isEqualTo(List.of(true, true, true));
    authServer.nativeFlow = false;
    assertThat(offer()).isEqualTo(List.of(true, true, false));
    authServer.gated = false;
    assertThat(offer()).isEqualTo(List.of(false, false, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not json", "{\"version\":2,\"access\":\"a\"}"})
  void withNothingUsableStoredNothingIsSent(String stored) throws IOException {
    if (!stored.isEmpty()) {
      secrets.put(KEY, stored);
    }

    assertFails(SIGN_IN, () -> dial(signIn)).isEqualTo("Sign in to this gateway.");
    assertThat(isSignedIn()).isFalse();
    assertThat(authServer.requests()).isEmpty();
    assertThat(secrets.get(KEY).orElse("")).isEqualTo(stored);
  }

  @ParameterizedTest
  @EnumSource
  void aSignInOutlivesTheAppAndGivesEachDialItsOwnTicket(SignInMethod method) throws IOException {
    signIn(method);
    authServer.requests().clear();
    HermesSignIn next = relaunched();

    assertThat(isSignedIn()).isTrue();
    assertThat(dial(next)).startsWith("/api/ws?ticket=ticket-").isNotEqualTo(dial(next));
    assertThat(authServer.requests()).containsExactly(MockAuthServer.TICKET, MockAuthServer.TICKET);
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
    signIn(SignInMethod.BROWSER);
    authServer.faults.put(MockAuthServer.LOGIN, new Response(status, body));

    assertFails(kind, () -> signIn(SignInMethod.PASSWORD))
        .contains(words)
        .doesNotContain(MockAuthServer.PASSWORD);
    assertThat(dial(relaunched())).contains("ticket");
  }

  @Test
  void aPasswordGoesOnlyToAGatedHermes() {
    authServer.gated = false;
    assertFails(SIGN_IN, () -> signIn(SignInMethod.PASSWORD)).contains("session token");
    authServer.faults.put("/api/status", new Response(200, "<h1>Free Wi-Fi</h1>"));
    assertFails(ConnectFailure.Kind.WRONG_SERVER, () -> signIn(SignInMethod.PASSWORD));

    assertThat(authServer.count(MockAuthServer.LOGIN)).isZero();
  }

  @Test
  void aSecretThatTheGatewayEchoesIsNotShown() throws IOException {
    signIn(SignInMethod.PASSWORD);
    authServer.faults.put(
        MockAuthServer.TICKET, new Response(400, "{\"detail\":\"bad access-1=\"}"));

    assertFails(NETWORK, () -> dial(signIn)).endsWith("bad [secret]");
  }

  @Test
  void signingOutForgetsEverything() throws IOException {
    signIn(SignInMethod.PASSWORD);
    signIn.signOut();

    assertThat(secrets.get(KEY)).isEmpty();
    assertFails(SIGN_IN, () -> dial(signIn));
  }

  @Test
  void aStrayVisitNeitherSignsInNorEndsTheWait() throws IOException {
    try (var browser = new ScriptedBrowser("", "")) {
      signIn.withBrowser(
          authServer.route(),
          start -> {
            browser.open(URI.create(redirect(start) + "?code=other&state=other"));
            assertThat(browser.page()).contains("out of date");
            browser.open(start);
          });

      assertThat(browser.page()).contains("You are signed in");
    }
    assertThat(authServer.count("/auth/native/token")).isOne();
  }

  @Test
  void aDenialEndsTheWaitAndThePageSaysSo() throws IOException {
    try (var browser = new ScriptedBrowser("", "")) {
      assertFails(
              SIGN_IN, () -> signIn.withBrowser(authServer.route(), at -> browser.open(denial(at))))
          .contains("denied");

      assertThat(browser.page()).contains("You are not signed in");
    }
    assertThat(isSignedIn()).isFalse();
  }

  @Test
  void aBrowserThatNeverReturnsIsGivenUpAndItsPortClosed() {
    var back = new AtomicReference<URI>();

    assertFails(
            SIGN_IN,
            () ->
                signIn.withBrowser(authServer.route(), at -> back.set(redirect(at)), Duration.ZERO))
        .contains("in time");
    assertThatExceptionOfType(ConnectException.class)
        .isThrownBy(() -> new Socket(back.get().getHost(), back.get().getPort()).close());
  }

  @Test
  void anInterruptAbandonsTheWaitForTheBrowser() {
    assertFails(
            NETWORK,
            () -> signIn.withBrowser(authServer.route(), _ -> Thread.currentThread().interrupt()))
        .contains("abandoned");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void anOldGatewayOpensNoBrowser() {
    authServer.nativeFlow = false;

    assertFails(SIGN_IN, () -> signIn(SignInMethod.BROWSER))
        .isEqualTo("This gateway is too old for browser sign-in. Use a password.");
    assertThat(authServer.count("/auth/native/authorize")).isZero();
  }

  /** Returns whether the gateway is gated, takes a password, and takes a browser sign-in. */
  private List<Boolean> offer() throws ConnectFailureException {
    try (OpenRoute openRoute = authServer.route().open()) {
      SignInOptions options = new AuthApi(openRoute).signInOptions();
      return List.of(options.gated(), options.passwordProvider().isPresent(), options.browser());
    }
  }

  private static URI redirect(URI start) {
    return URI.create(MockAuthServer.query(start).get("redirect_uri"));
  }

  private static URI denial(URI start) {
    return URI.create(
        redirect(start) + "?error=access_denied&state=" + MockAuthServer.query(start).get("state"));
  }
}
