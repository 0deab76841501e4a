package wakeline.connection;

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
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.discovery.LocalHermes;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.monitor.NetworkIdentifier;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;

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

  /** Starts nothing. */
  public LocalHermes.Detection lookForLocalHermes() {
    return surroundings.localHermes("").detect();
  }

  public boolean hasKeychain() {
    return surroundings.hasKeychain();
  }

  /** Signs in if asked to, and keeps nothing. The result is ready for {@link Switchboard#save}. */
  public Applicant prepare(Proposal proposal, Consumer<URI> browser) throws IOException {
    Applicant applicant = checked(proposal);
    SavedConnection connection = applicant.connection();
    if (saved.named(connection.name()).filter(it -> !it.id().equals(connection.id())).isPresent()) {
      throw new IOException(
          "Another connection is called “" + connection.name() + "”. Give this one a name.");
    }

    try (var _ = applicant.access()) {
      applicant.signInOrLater(browser);
    }
    return applicant;
  }

  /**
   * Keeps the secrets and saves the connection. If either step fails, the saved addresses still
   * have the secrets that were given for them.
   */
  SavedConnection save(Applicant applicant, Instant now) throws IOException {
    SavedConnection connection = applicant.connection();
    try {
      applicant.commit();
      saved.saveAsOpened(connection, now);
    } catch (IOException e) {
      applicant.superseded().ifPresent(_ -> forgetUnused(connection));
      throw e;
    }
    applicant.superseded().ifPresent(this::forgetUnused);
    return connection;
  }

  /** Nothing reads these secrets any more, so failing to remove them does not fail the save. */
  private void forgetUnused(SavedConnection connection) {
    try {
      forget(connection);
    } catch (IOException e) {
      LoggerFactory.getLogger(Setup.class)
          .warn("Unused secrets stay in the keychain. {}", e.getMessage());
    }
  }

  /** Tests the proposal step by step, and keeps nothing that was typed. */
  public boolean test(
      Proposal proposal, Consumer<URI> browser, BiConsumer<Way, HermesConnectionCheck.Step> steps)
      throws IOException {
    Applicant applicant = checked(proposal);
    try (Access access = applicant.access()) {
      return examine(applicant, access, browser, steps);
    }
  }

  /** Tests the proposal, and then its features. Empty if the test does not reach the gateway. */
  public Optional<FeatureReport> checkFeatures(
      Proposal proposal, Consumer<URI> browser, BiConsumer<Way, HermesConnectionCheck.Step> steps)
      throws IOException {
    Applicant applicant = checked(proposal);
    try (Access access = applicant.access()) {
      return examine(applicant, access, browser, steps)
          ? Optional.of(access.checkFeatures())
          : Optional.empty();
    }
  }

  private static boolean examine(
      Applicant applicant,
      Access access,
      Consumer<URI> browser,
      BiConsumer<Way, HermesConnectionCheck.Step> steps)
      throws IOException {
    try {
      applicant.signIn(browser);
    } catch (ConnectFailureException e) {
      if (e.failure().kind() == ConnectFailure.Kind.SIGN_IN) {
        throw e;
      }
      // The steps tell of trouble on the way there. If they get that far, this is why it failed.
      var why = new HermesConnectionCheck.Step("Sign-in", false, e.failure().message());
      return access.examine(
          (way, step) -> steps.accept(way, step.name().equals(why.name()) ? why : step));
    }
    return access.examine(steps);
  }

  /** Forgets the token and the login, and keeps the rest of the connection. */
  void signOut(SavedConnection connection) throws IOException {
    surroundings.signIn(connection).signOut();
    surroundings.keychain().remove(Secret.TOKEN.keyFor(connection));
  }

  /** Takes all of a connection's secrets out of the keychain. */
  void forget(SavedConnection connection) throws IOException {
    signOut(connection);
    surroundings.keychain().remove(Secret.HEADERS.keyFor(connection));
  }

  private Applicant checked(Proposal proposal) throws IOException {
    SavedConnection connection = proposal.connection();
    Security security = connection.security();
    security.trust().check();
    Optional<SavedConnection> before = saved.withId(connection.id());
    if (before.isPresent()) {
      refuseOldSecretForNewAddress(proposal, before.get());
    }
    var networks = networks(proposal, before.map(SavedConnection::urls).orElse(List.of()));
    Set<String> plainHttp =
        connection.urls().stream()
            .filter(it -> !it.secure() && security.allowsPlainHttp(it))
            .map(GatewayAddress::hostAndPort)
            .collect(Collectors.toUnmodifiableSet());
    SavedConnection checked =
        connection.with(new Security(security.signIn(), security.trust(), networks, plainHttp));
    return new Applicant(
        proposal, before.map(checked::replacing).orElse(checked), before, surroundings);
  }

  /** One slip in an address would otherwise hand the stored secret to a stranger. */
  private void refuseOldSecretForNewAddress(Proposal proposal, SavedConnection before)
      throws IOException {
    SavedConnection after = proposal.connection();
    boolean byToken = after.security().signIn() == Security.SignIn.TOKEN;
    Optional<Way> added =
        after.ways().stream()
            .filter(way -> !before.ways().contains(way) && !(way instanceof Way.ThisComputer))
            .findFirst();
    if (added.isPresent()
        && !(byToken ? proposal.token().isPresent() : proposal.signsIn())
        && surroundings
            .keychain()
            .get((byToken ? Secret.TOKEN : Secret.LOGIN).keyFor(before))
            .isPresent()) {
      throw new IOException(
          "%s is a new address, so %s again. A saved secret goes only where it was given for."
              .formatted(added.get(), byToken ? "enter the token" : "sign in"));
    }
  }

  /** A new host is tied to the network that we are on. An old one is not, unless the user asks. */
  private static Set<Security.KnownNetwork> networks(
      Proposal proposal, List<GatewayAddress> before) {
    SavedConnection connection = proposal.connection();
    Set<Security.KnownNetwork> networks = new HashSet<>(connection.security().networks());
    networks.removeIf(network -> !hasHost(connection.urls(), network.host()));
    for (GatewayAddress address : connection.urls()) {
      if (proposal.allowThisNetwork() || !hasHost(before, address.host())) {
        // Offline it is saved with no network, and the strip says so if it proves to need one.
        NetworkIdentifier.identify(address, proposal.allowThisNetwork())
            .forEach(here -> networks.add(new Security.KnownNetwork(address.host(), here)));
      }
    }
    return Set.copyOf(networks);
  }

  private static boolean hasHost(List<GatewayAddress> addresses, String host) {
    return addresses.stream().anyMatch(address -> address.host().equals(host));
  }
}
