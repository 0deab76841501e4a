package wakeline.hermes.discovery;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.Credentials;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * Uses the credentials of the open route that a request goes through, so that one backend's secret
 * never reaches another's port.
 */
final class RouteCredentials implements Credentials {
  private final List<Backend.AuthorizedRoute> open = new CopyOnWriteArrayList<>();

  /** Returns a route whose credentials apply until it is closed. */
  OpenRoute register(Backend.AuthorizedRoute authorized) {
    open.addFirst(authorized);
    return new OpenRoute(
        authorized.openRoute().address(),
        authorized.openRoute().transport(),
        () -> {
          open.remove(authorized);
          authorized.openRoute().close();
        });
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    GatewayHttp.Response response = at(http).send(http, method, route, json);
    if (response.status() == 401) {
      // A refused sign-in would stop the retries, but the user has nothing to type here.
      throw new ConnectFailureException(refusalMessage(false));
    }
    return response;
  }

  @Override
  public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
    return at(http).upgrade(http);
  }

  @Override
  public String refusalMessage(boolean gated) {
    return "Hermes did not take the token that it was found with. It may be restarting.";
  }

  @Override
  public String redact(String text) {
    String clean = text;
    for (Backend.AuthorizedRoute authorized : open) {
      clean = authorized.credentials().redact(clean);
    }
    return clean;
  }

  private Credentials at(GatewayHttp http) throws ConnectFailureException {
    return open.stream()
        .filter(authorized -> authorized.openRoute().address().equals(http.address()))
        .findFirst()
        .orElseThrow(() -> new ConnectFailureException("The connection to Hermes was closed."))
        .credentials();
  }
}
