package wakeline.connection.setup;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.desktop.keychain.SecretStore;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.ProxyHeaders;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/** A connection that is not saved yet. Its typed secrets hide the stored ones until it is. */
public final class ConnectionTrial {
  private final ConnectionInput input;
  private final SavedConnection connection;
  private final Optional<SavedConnection> before;
  private final StagedSecrets secrets;

  ConnectionTrial(
      ConnectionInput input,
      SavedConnection connection,
      Optional<SavedConnection> before,
      SecretStore keychain)
      throws IOException {
    this.input = input;
    this.connection = connection;
    this.before = before;
    secrets = new StagedSecrets(keychain);
    // The secret of a sign-in method that the user has left is removed.
    Optional<String> removed = Optional.of("");
    boolean byToken = connection.security().usesToken();
    stage(SecretKind.TOKEN, byToken ? input.token().map(GatewayToken::value) : removed);
    stage(SecretKind.HEADERS, input.headers().map(lines -> ProxyHeaders.bind(lines, connection)));
    stage(SecretKind.LOGIN, replacesSignIn() ? removed : Optional.empty());
  }

  SavedConnection connection() {
    return connection;
  }

  /** Returns the saved connection, if its secrets are under other keys than this one's. */
  Optional<SavedConnection> superseded() {
    return before.filter(it -> it.addressVersion() != connection.addressVersion());
  }

  boolean replacesSignIn() {
    return input.signsIn() || connection.security().usesToken();
  }

  /** Returns the gateway as the typed secrets reach it. */
  Gateway open(LocalEnvironment environment) {
    Optional<SavedConnection> signInOwner =
        replacesSignIn() ? Optional.empty() : Optional.of(before.orElse(connection));
    return GatewayContext.stored(connection, environment, new WindowAdvice())
        .withSecrets(secrets, signInOwner)
        .open();
  }

  /** Signs in, if the input asks for that. */
  void signIn(Gateway gateway, Consumer<URI> browser) throws ConnectFailureException {
    if (input.signsIn()) {
      gateway.signInService().orElseThrow().signIn(input.password(), browser);
    }
  }

  /** Signs in, or keeps the password for the first dial if the gateway is out of reach. */
  void signInOrDefer(Gateway gateway, Consumer<URI> browser) throws ConnectFailureException {
    try {
      signIn(gateway, browser);
    } catch (ConnectFailureException e) {
      boolean outOfReach =
          e.failure().kind() == ConnectFailure.Kind.NETWORK
              && e.failure().fingerprint().isEmpty()
              && !Thread.currentThread().isInterrupted();
      if (!outOfReach || input.password().isEmpty()) {
        throw e;
      }
      gateway.signInService().orElseThrow().rememberPassword(input.password().get());
    }
  }

  void commitSecrets() throws IOException {
    secrets.commit();
  }

  private void stage(SecretKind kind, Optional<String> value) throws IOException {
    String key = kind.keyFor(connection);
    if (value.isEmpty()) {
      superseded().ifPresent(old -> secrets.inherit(key, kind.keyFor(old)));
    } else {
      secrets.replace(key);
      if (!value.get().isEmpty()) {
        secrets.put(key, value.get());
      }
    }
  }
}
