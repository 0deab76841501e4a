package wakeline.hermes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cookie names of {@code dashboard_auth/cookies.py} and {@code webapp_sign_in.py} in 0.23. */
class SessionCookieTest extends SignInFixture {
  private static final String SUFFIX = "_0123456789abcdef";

  @ParameterizedTest
  @CsvSource({"__Host-,''", "__Secure-,''", "''," + SUFFIX, "__Host-," + SUFFIX})
  void aLoginIsUsedAndRefreshedUnderTheNamesThatTheGatewayReads(String prefix, String suffix)
      throws IOException {
    gate.cookiePrefix = prefix;
    gate.webappSuffix = suffix;
    signIn(Way.PASSWORD);
    assertThat(dial(relaunched())).contains("ticket");
    gate.expireAccess();

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(gate.count(MockGate.REFRESH)).isOne();
    assertThat(gate.count(MockGate.LOGIN)).isOne();
  }

  @Test
  void aLoginMadeOverPlainHttpServesAnHttpsAddress() throws IOException {
    signIn(Way.PASSWORD);
    gate.cookiePrefix = "__Secure-";

    assertThat(dial(login)).contains("ticket");
    assertThat(gate.count(MockGate.LOGIN)).isOne();
  }

  @Test
  void aWebappThatSignsEveryoneOutIsLoggedInToAgain() throws IOException {
    gate.webappSuffix = SUFFIX;
    signIn(Way.PASSWORD);
    gate.webappBinding = "c2".repeat(32);

    assertThat(dial(login)).contains("ticket");
    assertThat(gate.count(MockGate.LOGIN)).isEqualTo(2);
    assertThat(login.redact("got " + gate.webappBinding)).isEqualTo("got [secret]");
  }

  @Test
  void aKeychainEntryOfTheFirstReleaseIsUsedWithoutANewLogin() throws IOException {
    signIn(Way.PASSWORD);
    secrets.put(
        KEY,
        """
        {"version":1,"provider":"basic","access":"\\"access-1=\\"","refresh":"\\"refresh-1=\\"",
         "verdicts":{"%s":true},"user":"tester","password":"correct horse","lastTried":0}"""
            .formatted("127.0.0.1:" + gate.address().port()));
    gate.cookiePrefix = "__Host-";

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(gate.requests()).containsOnlyOnce(MockGate.LOGIN).doesNotContain(MockGate.REFRESH);
  }
}
