package wakeline.connection;

import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.Doctor;
import wakeline.hermes.SessionToken;
import wakeline.hermes.attach.LocalHermes;
import wakeline.link.GatewayAddress;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;
import wakeline.monitor.Networks;

/**
 * Turns what the user typed into a connection: signs in, tests, and keeps the secrets. Every call
 * blocks, ends early on an interrupt, and fails with a sentence for the user.
 */
public final class Setup {
  private final SavedConnections saved;
  private final Surroundings surroundings;

  public Setup(SavedConnections saved, Surroundings surroundings) {
    this.saved = saved;
    this.surroundings = surroundings;
  }

  /** Whether secrets outlive the app, which they do only where there is a keychain. */
  public boolean hasKeychain() {
    return surroundings.keychain().lasts();
  }

  /** Starts nothing. */
  public LocalHermes.Finding lookForLocalHermes() {
    return surroundings.localHermes("").look();
  }

  /** Signs in if asked to, and keeps the secrets. The result is ready to be saved and opened. */
  public SavedConnection apply(Proposal proposal, Consumer<URI> browser) throws IOException {
    SavedConnection connection = withNetworks(proposal);
    if (saved.named(connection.name()).filter(it -> !it.id().equals(connection.id())).isPresent()) {
      throw new IOException(
          "Another connection is called “" + connection.name() + "”. Give this one a name.");
    }
    TrialSecrets secrets = secretsOf(proposal);
    try (var entrances = new Entrances(connection, surroundings, () -> secrets)) {
      signIn(proposal, entrances, browser);
    }
    secrets.commit();
    return connection;
  }

  /** Tests the proposal step by step, and keeps nothing of it. */
  public boolean test(Proposal proposal, Consumer<URI> browser, BiConsumer<Way, Doctor.Step> steps)
      throws IOException {
    SavedConnection connection = withNetworks(proposal);
    TrialSecrets secrets = secretsOf(proposal);
    var entrances = new Entrances(connection, surroundings, () -> secrets);
    try (Access access = Access.through(connection, entrances)) {
      try {
        signIn(proposal, entrances, browser);
      } catch (TroubleException e) {
        // Trouble on the way to the sign-in is better told by the steps.
        if (e.trouble().kind() == Trouble.Kind.SIGN_IN) {
          throw e;
        }
      }
      return access.examine(steps);
    }
  }

  /** Forgets the token and the login, and keeps the rest of the connection. */
  void signOut(SavedConnection connection) throws IOException {
    try (var entrances = new Entrances(connection, surroundings, surroundings::keychain)) {
      entrances.login().signOut();
    }
    surroundings.keychain().remove(Secret.TOKEN.keyFor(connection));
  }

  /** Takes a connection's secrets out of the keychain. */
  void forget(SavedConnection connection) throws IOException {
    for (Secret secret : Secret.values()) {
      surroundings.keychain().remove(secret.keyFor(connection));
    }
  }

  /** A new address is tied to the network that we are on. An old one is not, unless asked. */
  private SavedConnection withNetworks(Proposal proposal) throws IOException {
    SavedConnection connection = proposal.connection();
    List<GatewayAddress> known =
        saved.withId(connection.id()).map(SavedConnection::urls).orElse(List.of());
    Security security = connection.security();
    security.trust().check();
    Set<Security.KnownNetwork> networks = new HashSet<>(security.networks());
    networks.removeIf(network -> !connection.urls().contains(network.address()));
    for (GatewayAddress address : connection.urls()) {
      if (proposal.allowThisNetwork() || !known.contains(address)) {
        try {
          Networks.identify(address)
              .ifPresent(here -> networks.add(new Security.KnownNetwork(address, here)));
        } catch (TroubleException e) {
          // An address can be saved offline. If it proves to be on a LAN, it is not tried until
          // allowed.
          if (proposal.allowThisNetwork()) {
            throw e;
          }
        }
      }
    }
    return connection.with(new Security(security.signIn(), security.trust(), Set.copyOf(networks)));
  }

  private TrialSecrets secretsOf(Proposal proposal) throws IOException {
    var secrets = new TrialSecrets(surroundings.keychain());
    SavedConnection connection = proposal.connection();
    replace(secrets, Secret.TOKEN.keyFor(connection), proposal.token().map(SessionToken::value));
    replace(secrets, Secret.HEADERS.keyFor(connection), proposal.headers());
    if (proposal.signsIn()) {
      secrets.replace(Secret.LOGIN.keyFor(connection));
    }
    return secrets;
  }

  private static void replace(TrialSecrets secrets, String key, Optional<String> value)
      throws IOException {
    if (value.isPresent()) {
      secrets.replace(key);
      secrets.put(key, value.get());
    }
  }

  /** Signs in by the first way that reaches the gateway. */
  private static void signIn(Proposal proposal, Entrances entrances, Consumer<URI> browser)
      throws IOException {
    if (!proposal.signsIn()) {
      return;
    }
    @Nullable TroubleException first = null;
    for (Way way : proposal.connection().ways()) {
      try {
        Route route = entrances.of(way).route();
        if (proposal.password().orElse(null)
            instanceof Proposal.Password(String user, String secret)) {
          entrances.login().withPassword(route, user, secret);
        } else {
          entrances.login().withBrowser(route, browser);
        }
        return;
      } catch (TroubleException e) {
        if (e.trouble().kind() == Trouble.Kind.SIGN_IN || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        first = first == null ? e : first;
      }
    }
    throw Objects.requireNonNull(first);
  }
}
