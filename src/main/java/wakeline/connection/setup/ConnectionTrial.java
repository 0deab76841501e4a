package wakeline.connection.setup;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.EndpointFactory;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.endpoint.WindowAdvice;
import wakeline.connection.saved.ProxyHeaders;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SecretKind;
import wakeline.connection.saved.SecuritySettings;
import wakeline.gateway.Endpoint;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** A proposal on trial: its typed secrets stand in for the stored ones until it is committed. */
public final class ConnectionTrial {

  private final ConnectionInput input;
  private final SavedConnection connection;
  private final Optional<SavedConnection> before;
  private final LocalEnvironment environment;
  private final StagedSecrets secrets;
  private final EndpointFactory factory;

  ConnectionTrial(
      ConnectionInput input,
      SavedConnection connection,
      Optional<SavedConnection> before,
      LocalEnvironment environment)
      throws IOException {
    this.input = input;
    this.connection = connection;
    this.before = before;
    this.environment = environment;
    secrets = new StagedSecrets(environment.keychain());
    boolean byToken = connection.security().signIn() == SecuritySettings.SignIn.TOKEN;
    // The secret of a sign-in method that is no longer used is not left behind.
    replace(SecretKind.TOKEN, byToken ? input.token().map(SessionToken::value) : Optional.of(""));
    replace(SecretKind.HEADERS, input.headers().map(lines -> ProxyHeaders.bind(lines, connection)));
    replace(SecretKind.LOGIN, Optional.of("").filter(_ -> replacesLogin()));
    HermesSignIn signIn =
        replacesLogin()
            ? environment.newLogin(connection, secrets)
            : environment.signIn(before.orElse(connection));
    factory =
        new EndpointFactory(
            connection, environment, () -> secrets, () -> signIn, new WindowAdvice());
  }

  SavedConnection connection() {
    return connection;
  }

  /** The saved connection, if its secrets are under other keys than this one's. */
  Optional<SavedConnection> superseded() {
    return before.filter(it -> it.addressVersion() != connection.addressVersion());
  }

  /** The ways in with the typed secrets. Closing it ends the trial's use of the network. */
  ConnectionEndpoints endpoints() {
    return ConnectionEndpoints.through(connection, factory);
  }

  /** Signs in, if the proposal asks to, by the first way that leads to a gate. */
  void signIn(Consumer<URI> browser) throws IOException {
    if (!input.signsIn()) {
      return;
    }
    Optional<ConnectFailureException> first = Optional.empty();
    for (Endpoint endpoint : connection.endpoints()) {
      try {
        if (!(endpoint instanceof Endpoint.ThisComputer)
            && signIn(factory.of(endpoint).route(), browser)) {
          return;
        }
      } catch (ConnectFailureException e) {
        if (e.failure().kind() == ConnectFailure.Kind.SIGN_IN
            || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        first = first.or(() -> Optional.of(e));
      }
    }
    throw first.orElseGet(
        () ->
            new ConnectFailureException(
                new ConnectFailure(ConnectFailure.Kind.SIGN_IN, HermesSignIn.NOT_GATED)));
  }

  /** As {@link #signIn}, but a password for a gateway that is out of reach is kept for later. */
  void signInOrLater(Consumer<URI> browser) throws IOException {
    try {
      signIn(browser);
    } catch (ConnectFailureException e) {
      boolean outOfReach =
          e.failure().kind() == ConnectFailure.Kind.NETWORK
              && e.failure().fingerprint().isEmpty()
              && !Thread.currentThread().isInterrupted();
      if (!outOfReach || input.password().isEmpty()) {
        throw e;
      }
      factory
          .signIn()
          .rememberPassword(input.password().get().user(), input.password().get().secret());
    }
  }

  void commit() throws IOException {
    if (replacesLogin()) {
      // This waits for a refresh in flight, which would otherwise write over the new sign-in.
      environment.signIn(connection).signOut();
    }
    secrets.commit();
  }

  private boolean signIn(Route route, Consumer<URI> browser) throws ConnectFailureException {
    if (!HermesSignIn.isGated(route)) {
      return false;
    }
    if (input.password().orElse(null)
        instanceof ConnectionInput.Password(String user, String secret)) {
      factory.signIn().withPassword(route, user, secret);
    } else {
      factory.signIn().withBrowser(route, browser);
    }
    return true;
  }

  private boolean replacesLogin() {
    return input.signsIn() || connection.security().signIn() == SecuritySettings.SignIn.TOKEN;
  }

  private void replace(SecretKind secret, Optional<String> value) throws IOException {
    String key = secret.keyFor(connection);
    if (value.isEmpty()) {
      superseded().ifPresent(old -> secrets.inherit(key, secret.keyFor(old)));
    } else {
      secrets.replace(key);
      if (!value.get().isEmpty()) {
        secrets.put(key, value.get());
      }
    }
  }
}
