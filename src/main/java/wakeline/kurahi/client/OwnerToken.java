package wakeline.kurahi.client;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import wakeline.io.Errors;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/** Fetches the gateway's owner token on first use, and again after the gateway has refused it. */
public final class OwnerToken {

  /** Reads the keychain or the token file, and returns empty text if there is no token. */
  @FunctionalInterface
  public interface Source {
    String read() throws IOException;
  }

  private final Source source;
  private volatile @Nullable String known;

  public OwnerToken(Source source) {
    this.source = source;
  }

  String get() throws ConnectFailureException {
    String token = known;
    if (token == null) {
      try {
        token = source.read();
      } catch (IOException e) {
        throw new ConnectFailureException(ConnectFailure.network(Errors.message(e)));
      }
      known = token.isEmpty() ? null : token;
    }
    return token;
  }

  void refused() {
    known = null;
  }
}
