package wakeline.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.MockGate.LOGIN;
import static wakeline.hermes.MockGate.REFRESH;
import static wakeline.hermes.MockGate.TICKET;
import static wakeline.net.ConnectFailure.Kind.NETWORK;
import static wakeline.net.ConnectFailure.Kind.SIGN_IN;
import static wakeline.net.ConnectFailure.Kind.WRONG_SERVER;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.hermes.MockGate.Answer;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.route.TransportOptions;

/** One sign-in for a connection whose addresses may not all lead to the same Hermes. */
class SeveralAddressesTest extends SignInFixture {
  private final Route alias =
      () -> new OpenRoute(gate.address(), TransportOptions.named("alias"), () -> {});

  @ParameterizedTest
  @EnumSource
  void anotherHermesGetsOnlyTheAccessTokenAndEndsNothing(Way way) throws IOException {
    signIn(way);
    Optional<String> before = secrets.get(KEY);
    try (var other = new MockGate()) {
      other.password = "another";

      assertTrouble(NETWORK, () -> dial(other.route(), login)).contains("sign in again");
      assertThat(other.requests()).containsExactly(TICKET);
    }
    assertThat(secrets.get(KEY)).isEqualTo(before);
    assertThat(dial(login)).contains("ticket");
  }

  @ParameterizedTest
  @EnumSource
  void anAddressThatHasAcceptedTheSignInMayRenewIt(Way way) throws IOException {
    signIn(way);
    gate.expireAccess();
    assertTrouble(NETWORK, () -> dial(alias, login));
    dial(login);
    dial(alias, login);
    gate.expireAccess();

    assertThat(dial(alias, relaunched())).contains("ticket");
    assertThat(gate.count(REFRESH)).isEqualTo(2);
  }

  @Test
  void aNewLoginKeepsTheAddressesThatAcceptedTheLast() throws IOException {
    signIn(Way.PASSWORD);
    dial(alias, login);
    gate.voidSession();
    dial(alias, login);
    gate.expireAccess();

    assertThat(dial(login)).contains("ticket");
  }

  @Test
  void anAnswerThatAnyoneWouldGetIsNoAcceptance() throws IOException {
    signIn(Way.PASSWORD);
    try (var other = new MockGate();
        OpenRoute openRoute = other.route().open()) {
      login.send(RestExchange.http(openRoute), "GET", "/api/status", null);
      other.faults.put(TICKET, new Answer(200, "<h1>Free Wi-Fi</h1>"));
      assertTrouble(WRONG_SERVER, () -> dial(other.route(), login));
      other.faults.clear();

      assertTrouble(NETWORK, () -> dial(other.route(), login));
      assertThat(other.requests()).doesNotContain(REFRESH, LOGIN);
    }
  }

  @Test
  void aLockedKeychainSparesTheFirstDialOfAnAddress() throws IOException {
    signIn(Way.PASSWORD);
    secrets.writable = false;

    assertThat(dial(alias, login)).isNotEqualTo(dial(alias, login));
  }

  @Test
  void anUntriedPasswordOutlivesARefusalAndIsNotSentThereAgain() throws IOException {
    login.rememberPassword(MockGate.USER, MockGate.PASSWORD);
    try (var other = new MockGate()) {
      other.password = "another";
      assertTrouble(SIGN_IN, () -> dial(other.route(), login)).contains("refused that user name");
      assertTrouble(NETWORK, () -> dial(login)).contains("in a minute");
      time.advance(Duration.ofMinutes(1));
      assertTrouble(SIGN_IN, () -> dial(other.route(), relaunched()));

      assertThat(dial(login)).contains("ticket");
      assertThat(other.count(LOGIN)).isOne();
    }
  }
}
