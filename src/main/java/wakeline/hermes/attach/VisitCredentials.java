package wakeline.hermes.attach;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.Credentials;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * Signs in with the credentials of the open passage that a request goes through, so that one
 * backend's secret never reaches another's port.
 */
final class VisitCredentials implements Credentials {
  private final List<Backend.Visit> open = new CopyOnWriteArrayList<>();

  /** The visit's passage, whose credentials apply until it is closed. */
  OpenRoute admit(Backend.Visit visit) {
    open.addFirst(visit);
    return new OpenRoute(
        visit.openRoute().address(),
        visit.openRoute().transport(),
        () -> {
          open.remove(visit);
          visit.openRoute().close();
        });
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    GatewayHttp.Response response = at(http).send(http, method, route, json);
    if (response.status() == 401) {
      // A refused sign-in would stop the retries, but the user has nothing to type here.
      throw Attachment.trouble(refusal(false));
    }
    return response;
  }

  @Override
  public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
    return at(http).upgrade(http);
  }

  @Override
  public String refusal(boolean gated) {
    return "Hermes did not take the token that it was found with. It may be restarting.";
  }

  @Override
  public String redact(String text) {
    String clean = text;
    for (Backend.Visit visit : open) {
      clean = visit.credentials().redact(clean);
    }
    return clean;
  }

  private Credentials at(GatewayHttp http) throws ConnectFailureException {
    return open.stream()
        .filter(visit -> visit.openRoute().address().equals(http.address()))
        .findFirst()
        .orElseThrow(() -> Attachment.trouble("The way to Hermes was closed."))
        .credentials();
  }
}
