package wakeline.hermes.auth;

import java.util.List;
import java.util.Optional;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Describes how users can sign in. The providers are in the gateway's order. */
public record SignInOptions(boolean gated, boolean browser, List<Provider> providers) {
  public record Provider(String name, boolean supportsPassword) {}

  /** Asks the server, which blocks and sends no secret. */
  public static SignInOptions at(Route route) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return new AuthApi(openRoute).signInOptions();
    }
  }

  public Optional<Provider> passwordProvider() {
    return providers.stream().filter(Provider::supportsPassword).findFirst();
  }
}
