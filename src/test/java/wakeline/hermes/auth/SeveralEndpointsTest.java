package wakeline.hermes.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.auth.MockAuthServer.LOGIN;
import static wakeline.hermes.auth.MockAuthServer.REFRESH;
import static wakeline.hermes.auth.MockAuthServer.TICKET;
import static wakeline.net.ConnectFailure.Kind.NETWORK;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;
import static wakeline.net.ConnectFailure.Kind.WRONG_SERVER;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.hermes.auth.MockAuthServer.Response;
import wakeline.hermes.rest.RestExchange;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.route.TransportOptions;

/** One sign-in for a connection whose addresses may not all lead to the same Hermes. */
class SeveralEndpointsTest extends SignInFixture {
  private final Route alias =
      () -> new OpenRoute(authServer.address(), TransportOptions.named("alias"), () -> {});

  @ParameterizedTest
  @EnumSource
  void anotherHermesGetsOnlyTheAccessTokenAndEndsNothing(SignInMethod method) throws IOException {
    signIn(method);
    Optional<String> before = secrets.get(KEY);
    try (var other = new MockAuthServer()) {
      other.password = "another";

      assertFails(NETWORK, () -> dial(other.route(), signIn)).contains("sign in again");
      assertThat(other.requests()).containsExactly(TICKET);
    }
    assertThat(secrets.get(KEY)).isEqualTo(before);
    assertThat(dial(signIn)).contains("ticket");
  }

  @ParameterizedTest
  @EnumSource
  void anAddressThatHasAcceptedTheSignInMayRenewIt(SignInMethod method) throws IOException {
    signIn(method);
    authServer.expireAccess();
    assertFails(NETWORK, () -> dial(alias, signIn));
    dial(signIn);
    dial(alias, signIn);
    authServer.expireAccess();

    assertThat(dial(alias, relaunched())).contains("ticket");
    assertThat(authServer.count(REFRESH)).isEqualTo(2);
  }

  @Test
  void aNewLoginKeepsTheAddressesThatAcceptedTheLast() throws IOException {
    signIn(SignInMethod.PASSWORD);
    dial(alias, signIn);
    authServer.voidSession();
    dial(alias, signIn);
    authServer.expireAccess();

    assertThat(dial(signIn)).contains("ticket");
  }

  @Test
  void anAnswerThatAnyoneWouldGetIsNoAcceptance() throws IOException {
    signIn(SignInMethod.PASSWORD);
    try (var other = new MockAuthServer();
        OpenRoute openRoute = other.route().open()) {
      signIn.send(RestExchange.http(openRoute), "GET", "/api/status", null);
      other.faults.put(TICKET, new Response(200, "<h1>Free Wi-Fi</h1>"));
      assertFails(WRONG_SERVER, () -> dial(other.route(), signIn));
      other.faults.clear();

      assertFails(NETWORK, () -> dial(other.route(), signIn));
      assertThat(other.requests()).doesNotContain(REFRESH, LOGIN);
    }
  }

  @Test
  void aLockedKeychainSparesTheFirstDialOfAnAddress() throws IOException {
    signIn(SignInMethod.PASSWORD);
    secrets.writable = false;

    assertThat(dial(alias, signIn)).isNotEqualTo(dial(alias, signIn));
  }

  @Test
  void anUntriedPasswordOutlivesARefusalAndIsNotSentThereAgain() throws IOException {
    signIn.rememberPassword(MockAuthServer.USER, MockAuthServer.PASSWORD);
    try (var other = new MockAuthServer()) {
      other.password = "another";
      assertFails(SIGN_IN, () -> dial(other.route(), signIn)).contains("refused that user name");
      assertFails(NETWORK, () -> dial(signIn)).contains("in a minute");
      time.advance(Duration.ofMinutes(1));
      assertFails(SIGN_IN, () -> dial(other.route(), relaunched()));

      assertThat(dial(signIn)).contains("ticket");
      assertThat(other.count(LOGIN)).isOne();
    }
  }
}
