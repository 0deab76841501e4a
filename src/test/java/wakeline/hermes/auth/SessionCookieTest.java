package wakeline.hermes.auth;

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
    authServer.cookiePrefix = prefix;
    authServer.webappSuffix = suffix;
    signIn(SignInMethod.PASSWORD);
    assertThat(dial(relaunched())).contains("ticket");
    authServer.expireAccess();

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(authServer.count(MockAuthServer.REFRESH)).isOne();
    assertThat(authServer.count(MockAuthServer.LOGIN)).isOne();
  }

  @Test
  void aLoginMadeOverPlainHttpServesAnHttpsAddress() throws IOException {
    signIn(SignInMethod.PASSWORD);
    authServer.cookiePrefix = "__Secure-";

    assertThat(dial(signIn)).contains("ticket");
    assertThat(authServer.count(MockAuthServer.LOGIN)).isOne();
  }

  @Test
  void aWebappThatSignsEveryoneOutIsLoggedInToAgain() throws IOException {
    authServer.webappSuffix = SUFFIX;
    signIn(SignInMethod.PASSWORD);
    authServer.webappBinding = "c2".repeat(32);

    assertThat(dial(signIn)).contains("ticket");
    assertThat(authServer.count(MockAuthServer.LOGIN)).isEqualTo(2);
    assertThat(signIn.redact("got " + authServer.webappBinding)).isEqualTo("got [secret]");
  }

  @Test
  void aKeychainEntryOfTheFirstReleaseIsUsedWithoutANewLogin() throws IOException {
    signIn(SignInMethod.PASSWORD);
    secrets.put(
        KEY,
        """
        {"version":1,"provider":"basic","access":"\\"access-1=\\"","refresh":"\\"refresh-1=\\"",
         "verdicts":{"%s":true},"user":"tester","password":"correct horse","lastTried":0}"""
            .formatted("127.0.0.1:" + authServer.address().port()));
    authServer.cookiePrefix = "__Host-";

    assertThat(dial(relaunched())).contains("ticket");
    assertThat(authServer.requests())
        .containsOnlyOnce(MockAuthServer.LOGIN)
        .doesNotContain(MockAuthServer.REFRESH);
  }
}
