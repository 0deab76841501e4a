package wakeline.hermes.auth;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.net.http.GatewayHttp;

/**
 * The cookies of a password login.
 *
 * <p>Over https, Hermes reads a cookie only with {@code __Host-} in front of its name, or with
 * {@code __Secure-} below a path prefix. Which one depends on what a proxy tells it, and one login
 * serves all of a connection's addresses, so each cookie is sent in all three spellings.
 */
enum SessionCookie {
  ACCESS("hermes_session_at"),
  REFRESH("hermes_session_rt"),
  PROVIDER("hermes_session_provider"),
  WEBAPP_BINDING("hermes_webapp_signin");

  /**
   * Holds what a Webapp login needs beside its tokens. Both fields are empty on a dashboard.
   *
   * @param suffix ends the name of every cookie
   * @param binding the value of one more cookie, without which the tokens are refused
   */
  record Webapp(String suffix, String binding) {
    static final Webapp NONE = new Webapp("", "");

    static Webapp readFrom(GatewayHttp.Response login) {
      String suffix = ACCESS.setting(login).map(match -> match.group("suffix")).orElse("");
      return new Webapp(suffix, WEBAPP_BINDING.readFrom(login));
    }

    @Override
    public String toString() {
      return "Webapp[hidden]";
    }
  }

  private final String bareName;

  SessionCookie(String bareName) {
    this.bareName = bareName;
  }

  /** Returns the value that the response sets, with its quotes, or empty if it sets none. */
  String readFrom(GatewayHttp.Response response) {
    return setting(response).map(match -> match.group("value")).orElse("");
  }

  /** The provider's name keeps Hermes from offering the token to the others first. */
  Map<String, String> header(String token, String provider, Webapp webapp) {
    String hint = provider.matches("[\\w.-]+") ? provider : "";
    String cookies =
        Stream.of(
                spellings(token, webapp),
                PROVIDER.spellings(hint, webapp),
                WEBAPP_BINDING.spellings(webapp.binding(), webapp))
            .flatMap(pairs -> pairs)
            .collect(joining("; "));
    return Map.of("Cookie", cookies);
  }

  private Stream<String> spellings(String value, Webapp webapp) {
    return value.isEmpty()
        ? Stream.empty()
        : Stream.of("", "__Host-", "__Secure-")
            .map(prefix -> prefix + bareName + webapp.suffix() + "=" + value);
  }

  private Optional<MatchResult> setting(GatewayHttp.Response response) {
    Pattern setting =
        Pattern.compile(
            "(?:__Host-|__Secure-)?"
                + bareName
                + "(?<suffix>(?:_\\p{XDigit}+)?)=(?<value>[ -~&&[^;]]+)");
    return response
        .values("Set-Cookie")
        .map(setting::matcher)
        .filter(Matcher::lookingAt)
        .map(Matcher::toMatchResult)
        .filter(match -> !match.group("value").equals("\"\""))
        .findFirst();
  }
}
