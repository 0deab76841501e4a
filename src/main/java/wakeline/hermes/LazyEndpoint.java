package wakeline.hermes;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * An endpoint that needs the keychain, and is therefore created on first use by the dial's own
 * thread. A locked keychain never blocks the window, and is retried like a network failure.
 */
final class LazyEndpoint implements Route, Credentials {
  interface Factory {
    HermesEndpoint create() throws IOException;
  }

  private final Factory factory;
  private volatile @Nullable HermesEndpoint resolved;

  LazyEndpoint(Factory factory) {
    this.factory = factory;
  }

  HermesEndpoint asEndpoint() {
    return new HermesEndpoint(this, this);
  }

  /** Returns nothing until the endpoint has been used, so that it never blocks. */
  Optional<StandaloneFallback> fallback() {
    HermesEndpoint endpoint = resolved;
    return endpoint != null && endpoint.route() instanceof StandaloneFallback fallback
        ? Optional.of(fallback)
        : Optional.empty();
  }

  synchronized HermesEndpoint resolve() throws ConnectFailureException {
    if (resolved == null) {
      try {
        resolved = factory.create();
      } catch (IOException | IllegalArgumentException e) {
        throw new ConnectFailureException(Errors.message(e));
      }
    }
    return resolved;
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

  /** Credentials are used only on an open route, and opening it has resolved the endpoint. */
  private Credentials credentials() {
    return Objects.requireNonNull(resolved).credentials();
  }
}
