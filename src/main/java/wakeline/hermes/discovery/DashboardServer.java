package wakeline.hermes.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.SshErrorParser;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * A {@code hermes dashboard} or {@code hermes serve} that the user started. Wakeline reads the
 * token from its front page, as a browser does. Hermes serves that page only on a loopback address,
 * and {@code serve} in 0.19 does not serve it.
 *
 * @param frozen whether a server that does not answer is known to be there still
 */
record DashboardServer(Route route, SessionToken token, BooleanSupplier frozen) implements Backend {

  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(5);
  private static final Pattern TOKEN =
      Pattern.compile("window\\.__HERMES_SESSION_TOKEN__=\"([ -~&&[^\"\\\\]]+)\"");

  /**
   * Returns the server's token if it is Hermes, works in a home that is {@code ours}, and gives one
   * out. Another user's page is never requested. Throws if nothing answers.
   */
  static Optional<SessionToken> tokenAt(OpenRoute openRoute, Predicate<String> ours)
      throws ConnectFailureException {
    JsonNode status = Json.parse(get(openRoute, "/api/status").body());
    boolean own = status.has("gateway_running") && ours.test(Json.text(status, "hermes_home"));
    return own ? pageToken(openRoute) : Optional.empty();
  }

  static ConnectFailureException notAnswering() {
    return new ConnectFailureException(
        "Hermes is running but does not answer. It may be busy or frozen.");
  }

  /** Another token on the page means another process, whose home has to be checked again. */
  @Override
  public Optional<AuthorizedRoute> open() throws ConnectFailureException, InterruptedException {
    OpenRoute openRoute;
    try {
      openRoute = route.open();
    } catch (ConnectFailureException e) {
      // After any other failure, a new search would only repeat the login.
      if (SshErrorParser.isPortClosed(e.failure())) {
        return Optional.empty();
      }
      throw e;
    }
    try {
      if (pageToken(openRoute).equals(Optional.of(token))) {
        return Optional.of(new AuthorizedRoute(openRoute, token));
      }
      openRoute.close();
    } catch (ConnectFailureException silent) {
      openRoute.close();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (frozen.getAsBoolean()) {
        throw notAnswering();
      }
    }
    return Optional.empty();
  }

  private static Optional<SessionToken> pageToken(OpenRoute openRoute)
      throws ConnectFailureException {
    return TOKEN
        .matcher(get(openRoute, "/").body())
        .results()
        .findFirst()
        .map(match -> new SessionToken(match.group(1)));
  }

  private static GatewayHttp.Response get(OpenRoute openRoute, String path)
      throws ConnectFailureException {
    return new GatewayHttp(openRoute, REQUEST_TIMEOUT).send("GET", path, Map.of(), null);
  }
}
