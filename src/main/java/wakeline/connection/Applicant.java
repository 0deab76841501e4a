package wakeline.connection;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** A proposal on trial: its typed secrets stand in for the stored ones until it is committed. */
public final class Applicant {

  private final Proposal proposal;
  private final SavedConnection connection;
  private final Optional<SavedConnection> before;
  private final Surroundings surroundings;
  private final TrialSecrets secrets;
  private final Entrances entrances;

  Applicant(
      Proposal proposal,
      SavedConnection connection,
      Optional<SavedConnection> before,
      Surroundings surroundings)
      throws IOException {
    this.proposal = proposal;
    this.connection = connection;
    this.before = before;
    this.surroundings = surroundings;
    secrets = new TrialSecrets(surroundings.keychain());
    boolean byToken = connection.security().signIn() == Security.SignIn.TOKEN;
    // The secret of a sign-in method that is no longer used is not left behind.
    replace(Secret.TOKEN, byToken ? proposal.token().map(SessionToken::value) : Optional.of(""));
    replace(Secret.HEADERS, proposal.headers().map(lines -> ProxyHeaders.bind(lines, connection)));
    replace(Secret.LOGIN, Optional.of("").filter(_ -> replacesLogin()));
    HermesSignIn signIn =
        replacesLogin()
            ? surroundings.newLogin(connection, secrets)
            : surroundings.signIn(before.orElse(connection));
    entrances =
        new Entrances(connection, surroundings, () -> secrets, () -> signIn, new WindowAdvice());
  }

  SavedConnection connection() {
    return connection;
  }

  /** The saved connection, if its secrets are under other keys than this one's. */
  Optional<SavedConnection> superseded() {
    return before.filter(it -> it.addressVersion() != connection.addressVersion());
  }

  /** The ways in with the typed secrets. Closing it ends the trial's use of the network. */
  Access access() {
    return Access.through(connection, entrances);
  }

  /** Signs in, if the proposal asks to, by the first way that leads to a gate. */
  void signIn(Consumer<URI> browser) throws IOException {
    if (!proposal.signsIn()) {
      return;
    }
    Optional<ConnectFailureException> first = Optional.empty();
    for (Way way : connection.ways()) {
      try {
        if (!(way instanceof Way.ThisComputer) && signIn(entrances.of(way).route(), browser)) {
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
      if (!outOfReach || proposal.password().isEmpty()) {
        throw e;
      }
      entrances
          .signIn()
          .rememberPassword(proposal.password().get().user(), proposal.password().get().secret());
    }
  }

  void commit() throws IOException {
    if (replacesLogin()) {
      // This waits for a refresh in flight, which would otherwise write over the new sign-in.
      surroundings.signIn(connection).signOut();
    }
    secrets.commit();
  }

  private boolean signIn(Route route, Consumer<URI> browser) throws ConnectFailureException {
    if (!HermesSignIn.isGated(route)) {
      return false;
    }
    if (proposal.password().orElse(null) instanceof Proposal.Password(String user, String secret)) {
      entrances.signIn().withPassword(route, user, secret);
    } else {
      entrances.signIn().withBrowser(route, browser);
    }
    return true;
  }

  private boolean replacesLogin() {
    return proposal.signsIn() || connection.security().signIn() == Security.SignIn.TOKEN;
  }

  private void replace(Secret secret, Optional<String> value) throws IOException {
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
