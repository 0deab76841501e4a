package wakeline.connection.setup;

import java.util.Optional;
import wakeline.connection.saved.SavedConnection;
import wakeline.hermes.rest.SessionToken;

/**
 * A connection as the user wants it, with whatever secrets they typed. One that is absent stays as
 * it was.
 *
 * @param headers "Name: value" lines; an empty text removes them all
 * @param useBrowser whether to sign in with the browser now
 * @param allowThisNetwork whether its plain-http LAN addresses may be tried where we are now
 */
public record ConnectionInput(
    SavedConnection connection,
    Optional<SessionToken> token,
    Optional<Password> password,
    Optional<String> headers,
    boolean useBrowser,
    boolean allowThisNetwork) {

  /** A user name with its password. */
  public record Password(String user, String secret) {
    @Override
    public String toString() {
      return "Password[hidden]";
    }
  }

  boolean signsIn() {
    return useBrowser || password.isPresent();
  }

  @Override
  public String toString() {
    return "Proposal[" + connection.name() + "]";
  }
}
