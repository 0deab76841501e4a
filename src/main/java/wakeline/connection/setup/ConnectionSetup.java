package wakeline.connection.setup;

import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import wakeline.connection.ConnectionManager;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.connection.saved.SecretKind;
import wakeline.connection.saved.SecuritySettings;
import wakeline.gateway.Endpoint;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.discovery.LocalHermes;
import wakeline.io.UserFacingException;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.monitor.network.NetworkIdentifier;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

/**
 * Turns what the user typed into a connection: signs in, tests, and keeps the secrets. Every call
 * blocks, ends early on an interrupt, and fails with a sentence for the user.
 */
public final class ConnectionSetup {
  private final SavedConnectionStore saved;
  private final LocalEnvironment environment;

  public ConnectionSetup(SavedConnectionStore saved, LocalEnvironment environment) {
    this.saved = saved;
    this.environment = environment;
  }

  /** Starts nothing. */
  public LocalHermes.Detection findLocalHermes() {
    return environment.localHermes("").detect();
  }

  public boolean hasKeychain() {
    return environment.hasKeychain();
  }

  /**
   * Signs in if asked to, and keeps nothing. The result is ready for {@link
   * ConnectionManager#save}.
   */
  public ConnectionTrial prepare(ConnectionInput input, Consumer<URI> browser) throws IOException {
    ConnectionTrial trial = newTrial(input);
    SavedConnection connection = trial.connection();
    if (saved
        .findByName(connection.name())
        .filter(it -> !it.id().equals(connection.id()))
        .isPresent()) {
      throw new UserFacingException(
          "Another connection is called “" + connection.name() + "”. Give this one a name.");
    }

    try (var _ = trial.endpoints()) {
      trial.signInOrLater(browser);
    }
    return trial;
  }

  /**
   * Keeps the secrets and saves the connection. If either step fails, the saved addresses still
   * have the secrets that were given for them.
   */
  public SavedConnection save(ConnectionTrial trial, Instant now) throws IOException {
    SavedConnection connection = trial.connection();
    try {
      trial.commit();
      saved.saveAsOpened(connection, now);
    } catch (IOException e) {
      trial.superseded().ifPresent(_ -> removeUnusedSecrets(connection));
      throw e;
    }
    trial.superseded().ifPresent(this::removeUnusedSecrets);
    return connection;
  }

  /** Nothing reads these secrets any more, so failing to remove them does not fail the save. */
  private void removeUnusedSecrets(SavedConnection connection) {
    try {
      removeSecrets(connection);
    } catch (IOException e) {
      LoggerFactory.getLogger(ConnectionSetup.class)
          .warn("Unused secrets stay in the keychain. {}", e.getMessage());
    }
  }

  /** Tests the proposal step by step, and keeps nothing that was typed. */
  public boolean test(
      ConnectionInput input,
      Consumer<URI> browser,
      BiConsumer<Endpoint, HermesConnectionCheck.Step> steps)
      throws IOException {
    ConnectionTrial trial = newTrial(input);
    try (ConnectionEndpoints endpoints = trial.endpoints()) {
      return examine(trial, endpoints, browser, steps);
    }
  }

  /** Tests the proposal, and then its features. Empty if the test does not reach the gateway. */
  public Optional<FeatureReport> checkFeatures(
      ConnectionInput input,
      Consumer<URI> browser,
      BiConsumer<Endpoint, HermesConnectionCheck.Step> steps)
      throws IOException {
    ConnectionTrial trial = newTrial(input);
    try (ConnectionEndpoints endpoints = trial.endpoints()) {
      return examine(trial, endpoints, browser, steps)
          ? Optional.of(endpoints.checkFeatures())
          : Optional.empty();
    }
  }

  private static boolean examine(
      ConnectionTrial trial,
      ConnectionEndpoints endpoints,
      Consumer<URI> browser,
      BiConsumer<Endpoint, HermesConnectionCheck.Step> steps)
      throws IOException {
    try {
      trial.signIn(browser);
    } catch (ConnectFailureException e) {
      if (e.failure().kind() == ConnectFailure.Kind.SIGN_IN) {
        throw e;
      }
      // The steps tell of trouble on the way there. If they get that far, this is why it failed.
      var why = new HermesConnectionCheck.Step("Sign-in", false, e.failure().message());
      return endpoints.test(
          (endpoint, step) -> steps.accept(endpoint, step.name().equals(why.name()) ? why : step));
    }
    return endpoints.test(steps);
  }

  /** Forgets the token and the login, and keeps the rest of the connection. */
  public void signOut(SavedConnection connection) throws IOException {
    environment.signIn(connection).signOut();
    environment.keychain().remove(SecretKind.TOKEN.keyFor(connection));
  }

  /** Takes all of a connection's secrets out of the keychain. */
  public void removeSecrets(SavedConnection connection) throws IOException {
    signOut(connection);
    environment.keychain().remove(SecretKind.HEADERS.keyFor(connection));
  }

  private ConnectionTrial newTrial(ConnectionInput input) throws IOException {
    SavedConnection connection = input.connection();
    SecuritySettings security = connection.security();
    security.trust().check();
    Optional<SavedConnection> before = saved.findById(connection.id());
    if (before.isPresent()) {
      refuseOldSecretForNewAddress(input, before.get());
    }
    var networks = networks(input, before.map(SavedConnection::urls).orElse(List.of()));
    Set<String> plainHttp =
        connection.urls().stream()
            .filter(it -> !it.secure() && security.allowsPlainHttp(it))
            .map(GatewayAddress::hostAndPort)
            .collect(Collectors.toUnmodifiableSet());
    SavedConnection newTrial =
        connection.with(
            new SecuritySettings(security.signIn(), security.trust(), networks, plainHttp));
    return new ConnectionTrial(
        input, before.map(newTrial::replacing).orElse(newTrial), before, environment);
  }

  /** One slip in an address would otherwise hand the stored secret to a stranger. */
  private void refuseOldSecretForNewAddress(ConnectionInput input, SavedConnection before)
      throws IOException {
    SavedConnection after = input.connection();
    boolean byToken = after.security().signIn() == SecuritySettings.SignIn.TOKEN;
    Optional<Endpoint> added =
        after.endpoints().stream()
            .filter(
                endpoint ->
                    !before.endpoints().contains(endpoint)
                        && !(endpoint instanceof Endpoint.ThisComputer))
            .findFirst();
    if (added.isPresent()
        && !(byToken ? input.token().isPresent() : input.signsIn())
        && environment
            .keychain()
            .get((byToken ? SecretKind.TOKEN : SecretKind.LOGIN).keyFor(before))
            .isPresent()) {
      throw new UserFacingException(
          "%s is a new address, so %s again. A saved secret goes only where it was given for."
              .formatted(added.get(), byToken ? "enter the token" : "sign in"));
    }
  }

  /** A new host is tied to the network that we are on. An old one is not, unless the user asks. */
  private static Set<SecuritySettings.KnownNetwork> networks(
      ConnectionInput input, List<GatewayAddress> before) {
    SavedConnection connection = input.connection();
    Set<SecuritySettings.KnownNetwork> networks = new HashSet<>(connection.security().networks());
    networks.removeIf(network -> !hasHost(connection.urls(), network.host()));
    for (GatewayAddress address : connection.urls()) {
      if (input.allowThisNetwork() || !hasHost(before, address.host())) {
        // Offline it is saved with no network, and the strip says so if it proves to need one.
        NetworkIdentifier.identify(address, input.allowThisNetwork())
            .forEach(here -> networks.add(new SecuritySettings.KnownNetwork(address.host(), here)));
      }
    }
    return Set.copyOf(networks);
  }

  private static boolean hasHost(List<GatewayAddress> addresses, String host) {
    return addresses.stream().anyMatch(address -> address.host().equals(host));
  }
}
