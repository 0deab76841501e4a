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
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.LocalDetection;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.gateway.SecuritySettings;
import wakeline.gateway.SecuritySettings.KnownNetwork;
import wakeline.host.SshConfigHosts;
import wakeline.io.UserFacingException;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.TestStep;
import wakeline.monitor.network.NetworkIdentifier;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

/**
 * Turns what the user typed into a connection: it signs in, tests, and stores the secrets. Every
 * call may block, and ends early on an interrupt.
 */
public final class ConnectionSetup {
  private final SavedConnectionStore store;
  private final LocalEnvironment environment;

  public ConnectionSetup(SavedConnectionStore store, LocalEnvironment environment) {
    this.store = store;
    this.environment = environment;
  }

  /** Looks for the default product on this computer, and starts nothing. */
  public LocalDetection detectLocalGateway() {
    return Products.DEFAULT.detectLocally(environment);
  }

  public boolean isInstalledLocally() {
    return Products.DEFAULT.isInstalled(environment);
  }

  /** Returns the hosts in the user's SSH config. */
  public List<String> sshHosts() {
    return SshConfigHosts.in(environment.userHome());
  }

  /**
   * Finds which product is at the first typed address, and which sign-in it wants. It sends no
   * secret.
   */
  public GatewayProbe probe(Function<GatewayProduct, ConnectionInput> typed) throws IOException {
    return GatewayProbe.run(product -> newTrial(typed.apply(product)).open(environment));
  }

  /** Starts a chat server at the first SSH address, and waits until it answers. */
  public void startServer(ConnectionInput input) throws IOException {
    try (Gateway gateway = newTrial(input).open(environment)) {
      for (Endpoint endpoint : gateway.saved().endpoints()) {
        if (endpoint instanceof Endpoint.Ssh ssh) {
          gateway.startServer(ssh);
          return;
        }
      }
    }
  }

  /**
   * Signs in and tests, and returns what can then be saved. It returns nothing if the test fails.
   */
  public Optional<ConnectionTrial> prepareIfWorking(
      ConnectionInput input, Consumer<URI> browser, BiConsumer<Endpoint, TestStep> listener)
      throws IOException {
    ConnectionTrial trial = newTrial(input);
    try (Gateway gateway = trial.open(environment)) {
      return signInAndTest(trial, gateway, browser, listener)
          ? Optional.of(trial)
          : Optional.empty();
    }
  }

  public boolean hasKeychain() {
    return environment.hasKeychain();
  }

  /** Returns a saved connection's gateway, with its secrets from the keychain. */
  public Gateway open(SavedConnection connection) {
    return GatewayContext.stored(connection, environment, new WindowAdvice()).open();
  }

  /** Signs in if the input asks for that. Nothing is stored until the result is saved. */
  public ConnectionTrial prepare(ConnectionInput input, Consumer<URI> browser) throws IOException {
    ConnectionTrial trial = newTrial(input);
    String name = trial.connection().name();
    if (store.findByName(name).filter(it -> !it.id().equals(trial.connection().id())).isPresent()) {
      throw new UserFacingException(
          "Another connection is called “" + name + "”. Give this one a name.");
    }
    try (Gateway gateway = trial.open(environment)) {
      trial.signInOrDefer(gateway, browser);
    }
    return trial;
  }

  /**
   * Stores the secrets and saves the connection. If either step fails, the saved endpoints still
   * have the secrets that were given for them.
   */
  public SavedConnection save(ConnectionTrial trial, Instant now) throws IOException {
    SavedConnection connection = trial.connection();
    try {
      if (trial.replacesSignIn()) {
        endSignIn(connection);
      }
      trial.commitSecrets();
      store.saveAsOpened(connection, now);
    } catch (IOException e) {
      trial.superseded().ifPresent(_ -> removeUnusedSecrets(connection));
      throw e;
    }
    trial.superseded().ifPresent(this::removeUnusedSecrets);
    return connection;
  }

  /** Tests the input step by step, and stores nothing that was typed. */
  public boolean test(
      ConnectionInput input, Consumer<URI> browser, BiConsumer<Endpoint, TestStep> listener)
      throws IOException {
    return prepareIfWorking(input, browser, listener).isPresent();
  }

  /** Tests the input and then its features. It returns nothing if the test fails. */
  public Optional<FeatureReport> checkFeatures(
      ConnectionInput input, Consumer<URI> browser, BiConsumer<Endpoint, TestStep> listener)
      throws IOException {
    ConnectionTrial trial = newTrial(input);
    try (Gateway gateway = trial.open(environment)) {
      return signInAndTest(trial, gateway, browser, listener)
          ? Optional.of(gateway.checkFeatures())
          : Optional.empty();
    }
  }

  /** Forgets the token and the sign-in, and keeps the rest of the connection. */
  public void signOut(SavedConnection connection) throws IOException {
    endSignIn(connection);
    environment.keychain().remove(SecretKind.TOKEN.keyFor(connection));
  }

  /** Removes all of a connection's secrets from the keychain. */
  public void removeSecrets(SavedConnection connection) throws IOException {
    signOut(connection);
    environment.keychain().remove(SecretKind.HEADERS.keyFor(connection));
  }

  private void endSignIn(SavedConnection connection) throws IOException {
    try (Gateway gateway = open(connection)) {
      if (gateway.signInService().isPresent()) {
        gateway.signInService().get().signOut();
      }
    }
  }

  /** Nothing reads these secrets, so a failure to remove them does not fail the save. */
  private void removeUnusedSecrets(SavedConnection connection) {
    try {
      removeSecrets(connection);
    } catch (IOException e) {
      LoggerFactory.getLogger(ConnectionSetup.class)
          .warn("Unused secrets stay in the keychain. {}", e.getMessage());
    }
  }

  private static boolean signInAndTest(
      ConnectionTrial trial,
      Gateway gateway,
      Consumer<URI> browser,
      BiConsumer<Endpoint, TestStep> listener)
      throws IOException {
    try {
      trial.signIn(gateway, browser);
    } catch (ConnectFailureException e) {
      if (e.failure().kind() == ConnectFailure.Kind.SIGN_IN) {
        throw e;
      }
      // The earlier steps explain a network failure. If they pass, this is the real cause.
      var cause = new TestStep("Sign-in", false, e.getMessage());
      return ConnectionTester.test(
          gateway,
          (endpoint, step) ->
              listener.accept(endpoint, step.name().equals(cause.name()) ? cause : step));
    }
    return ConnectionTester.test(gateway, listener);
  }

  private ConnectionTrial newTrial(ConnectionInput input) throws IOException {
    SavedConnection typed = input.connection();
    SecuritySettings security = typed.security();
    security.trust().check();
    Optional<SavedConnection> before = store.findById(typed.id());
    if (before.isPresent()) {
      refuseOldSecretForNewAddress(input, before.get());
    }
    var networks = networks(input, before.map(SavedConnection::urls).orElse(List.of()));
    Set<String> plainHttp =
        typed.urls().stream()
            .filter(it -> !it.secure() && security.allowsPlainHttp(it))
            .map(GatewayAddress::hostAndPort)
            .collect(Collectors.toUnmodifiableSet());
    SavedConnection checked =
        typed.with(new SecuritySettings(security.signIn(), security.trust(), networks, plainHttp));
    return new ConnectionTrial(
        input, before.map(checked::replacing).orElse(checked), before, environment.keychain());
  }

  /** A typing error in an address would otherwise send the stored secret to a stranger. */
  private void refuseOldSecretForNewAddress(ConnectionInput input, SavedConnection before)
      throws IOException {
    boolean byToken = input.connection().security().usesToken();
    boolean secretTyped = byToken ? input.token().isPresent() : input.signsIn();
    String key = (byToken ? SecretKind.TOKEN : SecretKind.LOGIN).keyFor(before);
    for (Endpoint endpoint : input.connection().endpoints()) {
      boolean added =
          !before.endpoints().contains(endpoint) && !(endpoint instanceof Endpoint.ThisComputer);
      if (added && !secretTyped && environment.keychain().get(key).isPresent()) {
        throw new UserFacingException(
            "%s is a new address, so %s again. A saved secret goes only where it was given for."
                .formatted(endpoint, byToken ? "enter the token" : "sign in"));
      }
    }
  }

  /** A new host is tied to the current network. A saved host is tied to it only on request. */
  private static Set<KnownNetwork> networks(ConnectionInput input, List<GatewayAddress> before) {
    SavedConnection connection = input.connection();
    Set<KnownNetwork> networks = new HashSet<>(connection.security().networks());
    networks.removeIf(network -> !hasHost(connection.urls(), network.host()));
    for (GatewayAddress address : connection.urls()) {
      if (input.allowThisNetwork() || !hasHost(before, address.host())) {
        // Offline, no network is found. The link's status says so later if the host needs one.
        NetworkIdentifier.identify(address, input.allowThisNetwork())
            .forEach(identity -> networks.add(new KnownNetwork(address.host(), identity)));
      }
    }
    return Set.copyOf(networks);
  }

  private static boolean hasHost(List<GatewayAddress> addresses, String host) {
    return addresses.stream().anyMatch(address -> address.host().equals(host));
  }
}
