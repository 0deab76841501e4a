package wakeline.connection.endpoint;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.io.Errors;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * An entrance that needs the keychain, put together on first use by a dial's own thread. A locked
 * keychain thus never holds up the window, and is retried like any other passing fault.
 */
final class LazyEndpoint implements Route, Credentials {

  interface Maker {
    HermesEndpoint make() throws IOException;
  }

  private final Maker maker;
  private volatile @Nullable HermesEndpoint made;

  LazyEndpoint(Maker maker) {
    this.maker = maker;
  }

  HermesEndpoint asEntrance() {
    return new HermesEndpoint(this, this);
  }

  /** Empty until the entrance has been used, so it never blocks. */
  Optional<StandaloneFallback> fallback() {
    HermesEndpoint endpoint = made;
    return endpoint != null && endpoint.route() instanceof StandaloneFallback fallback
        ? Optional.of(fallback)
        : Optional.empty();
  }

  synchronized HermesEndpoint resolve() throws ConnectFailureException {
    HermesEndpoint endpoint = made;
    if (endpoint == null) {
      try {
        endpoint = maker.make();
      } catch (IOException | IllegalArgumentException e) {
        throw new ConnectFailureException(ConnectFailure.network(Errors.message(e)));
      }
      made = endpoint;
    }
    return endpoint;
  }

  @Override
  public OpenRoute open() throws ConnectFailureException {
    return resolve().route().open();
  }

  @Override
  public GatewayHttp.Response send(
      GatewayHttp http, String method, String route, @Nullable String json)
      throws ConnectFailureException {
    return credentials().send(http, method, route, json);
  }

  @Override
  public WebSocketEndpoint.Upgrade upgrade(GatewayHttp http) throws ConnectFailureException {
    return credentials().upgrade(http);
  }

  @Override
  public String refusalMessage(boolean gated) {
    return credentials().refusalMessage(gated);
  }

  @Override
  public boolean isToken() {
    return credentials().isToken();
  }

  @Override
  public String redact(String text) {
    return credentials().redact(text);
  }

  /** Credentials are only ever used on a passage, and opening that has made the entrance. */
  private Credentials credentials() {
    return Objects.requireNonNull(made).credentials();
  }
}
