package wakeline.hermes.discovery;

import java.util.Optional;
import wakeline.hermes.rest.Credentials;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;

/** One Hermes process that serves chats. */
interface Backend extends AutoCloseable {

  /**
   * Opens a route for one dial or request. Returns nothing if the process has to be searched for
   * again, and throws if the process is still there but cannot serve.
   */
  Optional<AuthorizedRoute> open() throws ConnectFailureException, InterruptedException;

  /** Frees its resources without blocking. */
  @Override
  default void close() {}

  /** Combines an open route with the credentials for the process at its end. */
  record AuthorizedRoute(OpenRoute openRoute, Credentials credentials) {}
}
