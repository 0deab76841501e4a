package wakeline.hermes.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * A {@code hermes dashboard} or {@code hermes serve} that the user started, entered as a browser
 * enters it: with the token in its front page. Hermes serves that on a loopback bind only, and
 * {@code serve} in 0.19 does not.
 *
 * @param frozen whether a server that does not answer is known to be there still
 */
record DashboardServer(Route route, SessionToken token, BooleanSupplier frozen) implements Backend {

  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(5);
  private static final Pattern TOKEN =
      Pattern.compile("window\\.__HERMES_SESSION_TOKEN__=\"([ -~&&[^\"\\\\]]+)\"");

  /**
   * The token of the server behind this passage, if it is Hermes, works in a home that is {@code
   * ours}, and gives one out. Another user's page is never asked for. It throws if nothing answers.
   */
  static Optional<SessionToken> tokenAt(OpenRoute openRoute, Predicate<String> ours)
      throws ConnectFailureException {
    Optional<JsonNode> status = ProgramOutput.object(get(openRoute, "/api/status").body());
    boolean own =
        status
            .filter(json -> json.has("gateway_running"))
            .map(json -> json.path("hermes_home").asText(""))
            .filter(ours)
            .isPresent();
    return own ? pageToken(openRoute) : Optional.empty();
  }

  static ConnectFailureException notAnswering() {
    return BackendLocator.failure(
        "Hermes is running but does not answer. It may be busy or frozen.");
  }

  /** Another token on the page means another process, which has to prove itself anew. */
  @Override
  public Optional<AuthorizedRoute> open() throws ConnectFailureException, InterruptedException {
    OpenRoute openRoute = route.open();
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
