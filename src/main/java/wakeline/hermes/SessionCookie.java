package wakeline.hermes;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.link.GatewayHttp;

/**
 * The cookies of a password login. Hermes sets a name with {@code __Host-} or {@code __Secure-} in
 * front under https, and reads any of the three, so the bare name serves every route to it.
 */
enum SessionCookie {
  ACCESS("hermes_session_at"),
  REFRESH("hermes_session_rt");

  private final String bareName;

  SessionCookie(String bareName) {
    this.bareName = bareName;
  }

  /** The value that the answer sets, quotes and all; empty if it sets none or clears it. */
  String in(GatewayHttp.Response response) {
    Pattern setting = Pattern.compile("(?:__Host-|__Secure-)?" + bareName + "=([ -~&&[^;]]+)");
    return response
        .values("Set-Cookie")
        .map(setting::matcher)
        .filter(Matcher::lookingAt)
        .map(match -> match.group(1))
        .filter(value -> !value.equals("\"\""))
        .findFirst()
        .orElse("");
  }

  /** The provider's name keeps Hermes from offering the token to the others first. */
  Map<String, String> header(String value, String provider) {
    String hint = provider.matches("[\\w.-]+") ? "; hermes_session_provider=" + provider : "";
    return Map.of("Cookie", bareName + "=" + value + hint);
  }
}
