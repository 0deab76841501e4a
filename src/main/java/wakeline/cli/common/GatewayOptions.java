package wakeline.cli.common;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.gateway.Endpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.io.UserFacingException;
import wakeline.kurahi.health.KurahiHome;
import wakeline.monitor.network.NetworkIdentifier;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;
import wakeline.store.Database;

/** The options that say which gateway a command acts on. A bad one is a wrong call. */
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class GatewayOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--url",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "The gateway's address. Its token is read from WAKELINE_TOKEN.")
  private String url = "";

  @Option(
      names = "--connection",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "A connection saved in the window, with its secrets from the keychain.")
  private String name = "";

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      scope = ScopeType.INHERIT,
      description = "hermes or kurahi. Without it, the kind is detected.")
  private String kind = "";

  @Option(
      names = "--allow-plain-http",
      paramLabel = "HOST:PORT",
      scope = ScopeType.INHERIT,
      description = "Let the token or password cross the internet unencrypted to this one address.")
  private List<String> plainHttp = List.of();

  /** Decided once, because the scheme of a bare name depends on a look-up. */
  private @Nullable GatewayAddress address;

  private Optional<GatewayHome> kurahiHome = Optional.empty();

  /**
   * Takes over a {@code --home} that is a Kurahi's, and says whether it did. Its files alone are
   * not enough: they lead to the gateway, which is then reached as any other.
   */
  boolean adopts(GatewayHome home) {
    boolean kurahi =
        statedProduct()
            .map(Product.KURAHI::equals)
            .orElseGet(() -> KurahiHome.isAt(Path.of(home.directory())));
    kurahiHome = Optional.of(home).filter(_ -> kurahi);
    return kurahi;
  }

  boolean isGiven() {
    return !url.isEmpty() || !name.isEmpty();
  }

  public boolean isSaved() {
    return !name.isEmpty();
  }

  /** Fails on a wrong call, before anything is opened or created. */
  public void check(Terminal terminal) {
    if (url.isEmpty() == name.isEmpty()) {
      throw usageError("Name a gateway with --url URL or with --connection NAME.");
    }
    allowedPlainHttp();
    if (name.isEmpty()) {
      address();
      token(terminal);
    } else if (statedProduct().isPresent()) {
      throw usageError("A saved connection knows its own kind. Leave out --kind.");
    }
  }

  /** For a command that keeps messages, which need a saved connection to belong to. */
  public ConnectionEndpoints endpoints(
      Terminal terminal, LocalEnvironment environment, SavedConnectionStore saved)
      throws IOException {
    SavedConnection connection =
        name.isEmpty() ? saved.findOrCreate(address(), product()) : named(saved);
    return requireDialable(open(connection, terminal, environment), environment);
  }

  /** Fails if no address may be dialled, which a command that retries would wait on for ever. */
  public ConnectionEndpoints requireDialable(
      ConnectionEndpoints endpoints, LocalEnvironment environment) throws IOException {
    Map<GatewayAddress, ConnectFailure> refused = endpoints.saved().plainHttpRefusals();
    if (refused.size() == endpoints.saved().endpoints().size()) {
      endpoints.close();
      Map.Entry<GatewayAddress, ConnectFailure> first = refused.entrySet().iterator().next();
      String advice = advice(environment).describe(Remedy.ALLOW_PLAIN_HTTP, first.getKey());
      throw new ConnectFailureException(first.getValue().append(advice));
    }
    return endpoints;
  }

  private ConnectionEndpoints open(
      SavedConnection connection, Terminal terminal, LocalEnvironment environment)
      throws IOException {
    SavedConnection allowed = connection.allowingPlainHttp(allowedPlainHttp());
    if (name.isEmpty()) {
      return ConnectionEndpoints.withToken(allowed, token(terminal), advice(environment));
    }
    environment.supplyToken(allowed, token(terminal));
    return ConnectionEndpoints.stored(allowed, environment, advice(environment));
  }

  /**
   * As {@link #endpoints}, for a chat. A gateway that is out of reach must not hold up the outbox.
   */
  public ConnectionEndpoints chatEndpoints(
      Terminal terminal, LocalEnvironment environment, SavedConnectionStore saved)
      throws IOException {
    Product product = name.isEmpty() ? likelyProduct() : named(saved).product();
    if (!product.hasChat()) {
      throw new UserFacingException(
          "This gateway is %s, and Wakeline chats only with Hermes. The commands watchdog, health, guard and doctor work with it."
              .formatted(product.label()));
    }
    return name.isEmpty()
        ? requireDialable(open(saved.findOrCreate(address()), terminal, environment), environment)
        : endpoints(terminal, environment, saved);
  }

  /** For a command that keeps nothing. With a URL it touches no file. */
  public ConnectionEndpoints endpoints(Terminal terminal, LocalEnvironment environment)
      throws IOException {
    if (kurahiHome.isPresent()) {
      return ConnectionEndpoints.atKurahiHome(kurahiHome.get(), token(terminal));
    }
    check(terminal);
    if (name.isEmpty()) {
      var unsaved = SavedConnection.to(new Endpoint.Direct(address())).with(product());
      // With no token and no messages there is nothing to protect, and public routes can be read.
      Set<String> harmless =
          token(terminal).value().isEmpty() ? Set.of(address().hostAndPort()) : Set.of();
      return open(unsaved.allowingPlainHttp(harmless), terminal, environment);
    }
    environment.folders().create();
    try (Database database = Database.open(environment.folders().database())) {
      database.damageReport().ifPresent(terminal.err()::println);
      return open(named(new SavedConnectionStore(database)), terminal, environment);
    }
  }

  /** What to check when the gateway refuses the credentials. */
  public String signInAdvice(LocalEnvironment environment) {
    return advice(environment).onRefusal();
  }

  private CommandLineAdvice advice(LocalEnvironment environment) {
    return new CommandLineAdvice(isSaved(), environment);
  }

  private Set<String> allowedPlainHttp() {
    try {
      return plainHttp.stream()
          .map(typed -> GatewayAddress.parse(typed, usualPort(), _ -> false).hostAndPort())
          .collect(Collectors.toUnmodifiableSet());
    } catch (IllegalArgumentException e) {
      throw usageError("--allow-plain-http: " + e.getMessage());
    }
  }

  private SavedConnection named(SavedConnectionStore saved) throws IOException {
    Optional<SavedConnection> found = saved.findByName(name);
    if (found.isEmpty()) {
      String names =
          saved.all().stream()
              .filter(it -> !it.isDemo())
              .map(SavedConnection::name)
              .collect(joining(", "));
      throw usageError(
          "No connection is called '"
              + name
              + "'. "
              + (names.isEmpty() ? "None is saved yet." : "There are: " + names));
    }
    return found.get();
  }

  private Optional<Product> statedProduct() {
    Optional<Product> stated =
        Stream.of(Product.values()).filter(it -> it.label().equalsIgnoreCase(kind)).findFirst();
    if (stated.isEmpty() && !kind.isEmpty()) {
      throw usageError("--kind is hermes or kurahi.");
    }
    return stated;
  }

  /** Blocks, if it has to ask. The question holds no secret. */
  private Product product() {
    var route =
        new DirectRoute(
            address(), TlsTrust.SYSTEM, Map.of(), ProxyResolver.system(), PlainHttpPolicy.ANYWHERE);
    return statedProduct().orElseGet(() -> Product.at(route, address().port()));
  }

  /** Asks only on Kurahi's own port. */
  private Product likelyProduct() {
    return address().port() == Product.KURAHI.usualPort()
        ? product()
        : statedProduct().orElse(Product.HERMES);
  }

  private GatewayAddress address() {
    if (address == null) {
      try {
        address = GatewayAddress.parse(url, usualPort(), NetworkIdentifier::meansHttps);
      } catch (IllegalArgumentException e) {
        throw usageError("--url: " + e.getMessage());
      }
    }
    return address;
  }

  private int usualPort() {
    return statedProduct().orElse(Product.HERMES).usualPort();
  }

  private SessionToken token(Terminal terminal) {
    try {
      String given = terminal.environment().getOrDefault("WAKELINE_TOKEN", "");
      return new SessionToken(given.isBlank() ? GatewayAddress.tokenIn(url).orElse("") : given);
    } catch (IllegalArgumentException e) {
      throw usageError("WAKELINE_TOKEN: " + e.getMessage());
    }
  }

  private ParameterException usageError(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
