package wakeline.cli.common;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.io.UserFacingException;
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

/** The options that name the gateway of a command. A bad value is a usage error. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public class GatewayOptions {
  final Terminal terminal;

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

  /** It is parsed only once, because the scheme of a bare name depends on a DNS look-up. */
  private @Nullable GatewayAddress address;

  public GatewayOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  public boolean isSaved() {
    return !name.isEmpty();
  }

  /** Throws a usage error before anything is opened or created. */
  public void check() {
    if (url.isEmpty() == name.isEmpty()) {
      throw usageError("Name a gateway with --url URL or with --connection NAME.");
    }
    allowedPlainHttp();
    if (!isSaved()) {
      address();
      token();
    } else if (statedProduct().isPresent()) {
      throw usageError("A saved connection knows its own kind. Leave out --kind.");
    }
  }

  /** Does the same for a command that takes every saved connection if no gateway is named. */
  public void checkIfNamed() {
    if (hasUrlOrName()) {
      check();
    } else if (!kind.isEmpty() || !plainHttp.isEmpty()) {
      throw usageError("--kind and --allow-plain-http need --url URL or --connection NAME.");
    }
  }

  /** Opens the gateway that is named, or else each saved connection that is not paused. */
  public List<Gateway> openNamedOrAll(LocalEnvironment environment, SavedConnectionStore store)
      throws IOException {
    if (hasUrlOrName()) {
      return List.of(
          open(
              isSaved() ? findSaved(store) : store.findOrCreate(address(), likelyProduct()),
              environment));
    }
    Set<String> paused = store.pausedIds();
    List<SavedConnection> live =
        store.all().stream().filter(it -> !it.isDemo() && !paused.contains(it.id())).toList();
    if (live.isEmpty()) {
      throw new UserFacingException(
          "No connection is saved, or all are paused. Name a gateway with --url URL or with --connection NAME.");
    }
    // WAKELINE_TOKEN is one gateway's secret, so it is given to none of these.
    return live.stream()
        .map(it -> GatewayContext.stored(it, environment, advice(environment)).open())
        .toList();
  }

  /** Throws a usage error for what cannot be a chat's id, such as an unset shell variable. */
  public void checkChatId(String id) {
    if (!id.matches("\\P{Cc}{1,200}") || id.isBlank()) {
      throw usageError("A chat's ID is the gateway's id, or the value that chat --json prints.");
    }
  }

  /** Opens the gateway for a command that stores nothing. With a URL, it touches no file. */
  public Gateway open(LocalEnvironment environment) throws IOException {
    check();
    if (isSaved()) {
      environment.folders().create();
      try (Database database = Database.open(environment.folders().database())) {
        database.damageReport().ifPresent(terminal::warn);
        return open(findSaved(new SavedConnectionStore(database)), environment);
      }
    }
    var unsaved = SavedConnection.to(new Endpoint.Direct(address()), detectProduct());
    // Without a token or messages there is nothing to protect, and the public routes can be read.
    Set<String> harmless = token().value().isEmpty() ? Set.of(address().hostAndPort()) : Set.of();
    return open(unsaved.allowingPlainHttp(harmless), environment);
  }

  /** Opens the gateway for a command that uses chats, which belong to a saved connection. */
  public Gateway openForChat(LocalEnvironment environment, SavedConnectionStore store)
      throws IOException {
    GatewayProduct product = isSaved() ? findSaved(store).product() : likelyProduct();
    if (!product.hasChat()) {
      throw new UserFacingException(
          "This gateway is %s, and Wakeline chats only with Hermes. The commands watchdog, health, guard and doctor work with it."
              .formatted(product.label()));
    }
    SavedConnection saved = isSaved() ? findSaved(store) : store.findOrCreate(address(), product);
    return requireDialable(open(saved, environment), environment);
  }

  /** Fails if no endpoint may be dialled, because a command that retries would wait for ever. */
  public Gateway requireDialable(Gateway gateway, LocalEnvironment environment) throws IOException {
    Map<GatewayAddress, ConnectFailure> refused = gateway.saved().plainHttpRefusals();
    if (refused.size() == gateway.saved().endpoints().size()) {
      gateway.close();
      Map.Entry<GatewayAddress, ConnectFailure> first = refused.entrySet().iterator().next();
      String advice = advice(environment).describe(Remedy.ALLOW_PLAIN_HTTP, first.getKey());
      throw new ConnectFailureException(first.getValue().append(advice));
    }
    return gateway;
  }

  /** Returns what the user should check when the gateway refuses the credentials. */
  public String signInAdvice(LocalEnvironment environment) {
    return advice(environment).onRefusal();
  }

  public ParameterException usageError(String message) {
    return new ParameterException(command.commandLine(), message);
  }

  /** Runs the parser of an option's value, and makes its refusal a usage error. */
  public <T> T parse(String option, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (IllegalArgumentException e) {
      throw usageError(option + ": " + e.getMessage());
    }
  }

  boolean hasUrlOrName() {
    return !url.isEmpty() || isSaved();
  }

  Optional<GatewayProduct> statedProduct() {
    Optional<GatewayProduct> stated = Products.find(it -> it.label().equalsIgnoreCase(kind));
    if (stated.isEmpty() && !kind.isEmpty()) {
      String kinds = Products.ALL.stream().map(GatewayProduct::label).collect(joining(" or "));
      throw usageError("--kind is " + kinds.toLowerCase(Locale.ROOT) + ".");
    }
    return stated;
  }

  GatewayToken token() {
    String given = terminal.environment().getOrDefault("WAKELINE_TOKEN", "");
    return parse(
        "WAKELINE_TOKEN",
        () -> new GatewayToken(given.isBlank() ? GatewayAddress.tokenIn(url).orElse("") : given));
  }

  private Gateway open(SavedConnection connection, LocalEnvironment environment)
      throws IOException {
    var allowed = connection.allowingPlainHttp(allowedPlainHttp());
    GatewayToken token = token();
    if (!isSaved()) {
      return GatewayContext.withToken(allowed, token, environment, advice(environment)).open();
    }
    if (!environment.hasKeychain()) {
      // The window's secrets are out of reach without a keychain, so the variable stands in.
      environment.keychain().put(SecretKind.TOKEN.keyFor(allowed), token.value());
    }
    return GatewayContext.stored(allowed, environment, advice(environment)).open();
  }

  private CommandLineAdvice advice(LocalEnvironment environment) {
    return new CommandLineAdvice(url.isEmpty(), environment);
  }

  private SavedConnection findSaved(SavedConnectionStore store) throws IOException {
    Optional<SavedConnection> found = store.findByName(name);
    if (found.isPresent()) {
      return found.get();
    }
    List<String> names =
        store.all().stream().filter(it -> !it.isDemo()).map(SavedConnection::name).toList();
    String others =
        names.isEmpty() ? "None is saved yet." : "There are: " + String.join(", ", names);
    throw usageError("No connection is called '" + name + "'. " + others);
  }

  /** Blocks if it has to ask the server. The request holds no secret, so it may go anywhere. */
  private GatewayProduct detectProduct() {
    var route =
        new DirectRoute(
            address(), TlsTrust.SYSTEM, Map.of(), ProxyResolver.system(), PlainHttpPolicy.ANYWHERE);
    return statedProduct().orElseGet(() -> Products.detect(route, address().port()));
  }

  /** A silent gateway must not delay the outbox, so this asks only on another product's port. */
  private GatewayProduct likelyProduct() {
    return Products.byPort(address().port()).equals(Products.DEFAULT)
        ? statedProduct().orElse(Products.DEFAULT)
        : detectProduct();
  }

  private Set<String> allowedPlainHttp() {
    return plainHttp.stream()
        .map(typed -> parseAddress("--allow-plain-http", typed, _ -> false).hostAndPort())
        .collect(Collectors.toUnmodifiableSet());
  }

  private GatewayAddress address() {
    if (address == null) {
      address = parseAddress("--url", url, NetworkIdentifier::meansHttps);
    }
    return address;
  }

  private GatewayAddress parseAddress(String option, String typed, Predicate<String> meansHttps) {
    int defaultPort = statedProduct().orElse(Products.DEFAULT).defaultPort();
    return parse(option, () -> GatewayAddress.parse(typed, defaultPort, meansHttps));
  }
}
