package wakeline.gateway;

import java.nio.file.Path;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/**
 * A kind of gateway. A product is one package that implements this interface, and one entry in
 * {@code Products}. No other code may depend on that package.
 */
public interface GatewayProduct {
  /** The texts of the connection form that differ between products. */
  record FormLabels(String token, String tokenHelp, String profile) {}

  /** Returns the name for the user, which is also the value of {@code --kind}. */
  String label();

  /** Returns the name that the database stores, so it must never change. */
  String id();

  /** Returns the port of an address that names none. */
  int defaultPort();

  FormLabels formLabels();

  /** Creates the client side of one gateway, which reads and starts nothing until it is used. */
  Gateway open(GatewayContext context);

  default boolean hasChat() {
    return false;
  }

  /** Returns whether a password or a browser can take the place of the token. */
  default boolean hasSignIn() {
    return false;
  }

  /** Returns whether the gateway can be restarted without access to its machine. */
  default boolean restartsByUrl() {
    return false;
  }

  /**
   * Asks the server whether it is this product, which blocks and sends no secret. The default
   * product need not implement this, because it is assumed whenever no other product answers.
   *
   * @throws ConnectFailureException if nothing answers
   */
  default boolean answersAt(Route route) throws ConnectFailureException {
    return false;
  }

  /** Returns whether a gateway that is named by its home is also called, which takes its token. */
  default boolean usesTokenAtHome() {
    return false;
  }

  /** Returns whether the folder is a home of this product. The default product is assumed. */
  default boolean ownsHome(Path folder) {
    return false;
  }

  /**
   * Returns whether the product's program is on this computer. It is much quicker than {@link
   * #detectLocally}.
   */
  default boolean isInstalled(LocalEnvironment environment) {
    return false;
  }

  /** Looks for the product on this computer, which blocks and starts nothing. */
  default LocalDetection detectLocally(LocalEnvironment environment) {
    return LocalDetection.NOTHING;
  }
}
