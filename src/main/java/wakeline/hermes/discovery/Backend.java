package wakeline.hermes.discovery;

import java.util.Optional;
import wakeline.hermes.rest.Credentials;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;

/** One Hermes process that serves chats. */
interface Backend extends AutoCloseable {

  /**
   * Opens the way for one dial or one request. It is empty if the process has to be looked for
   * again, and it throws if the process is still there but cannot serve.
   */
  Optional<AuthorizedRoute> open() throws ConnectFailureException, InterruptedException;

  /** Frees what is held for it, without blocking. */
  @Override
  default void close() {}

  /** An open passage, and the credentials that are good at its far end. */
  record AuthorizedRoute(OpenRoute openRoute, Credentials credentials) {}
}
