package wakeline.connection.setup;

import java.util.Optional;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SignInService;

/**
 * A connection as the user wants it, with the secrets that they typed. A secret that is absent
 * stays as it was.
 *
 * @param headers holds "Name: value" lines; an empty text removes them all
 * @param useBrowser whether to sign in with the browser
 * @param allowThisNetwork whether its plain-http LAN addresses may be tried on the current network
 */
public record ConnectionInput(
    SavedConnection connection,
    Optional<GatewayToken> token,
    Optional<SignInService.Password> password,
    Optional<String> headers,
    boolean useBrowser,
    boolean allowThisNetwork) {

  boolean signsIn() {
    return useBrowser || password.isPresent();
  }

  /** The headers are secret, so they must not reach a log. */
  @Override
  public String toString() {
    return "ConnectionInput[" + connection.name() + "]";
  }
}
