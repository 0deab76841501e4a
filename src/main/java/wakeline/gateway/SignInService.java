package wakeline.gateway;

import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.net.ConnectFailureException;

/** Signs in with a password or a browser, and stores the result. Every call blocks. */
public interface SignInService {
  /** A user name with its password. */
  record Password(String user, String secret) {
    @Override
    public String toString() {
      return "Password[hidden]";
    }
  }

  /** Signs in with the password if there is one, and otherwise through the browser. */
  void signIn(Optional<Password> password, Consumer<URI> browser) throws ConnectFailureException;

  /** Stores a password for the next dial to sign in with. It works offline. */
  void rememberPassword(Password password) throws ConnectFailureException;

  /** Forgets the sign-in. It waits for a renewal in flight, which would otherwise restore it. */
  void signOut() throws ConnectFailureException;
}
