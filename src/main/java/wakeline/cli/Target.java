package wakeline.cli;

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
import wakeline.connection.Access;
import wakeline.connection.Product;
import wakeline.connection.SavedConnection;
import wakeline.connection.SavedConnections;
import wakeline.connection.Surroundings;
import wakeline.connection.Way;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.Site;
import wakeline.kurahi.health.KurahiHome;
import wakeline.monitor.NetworkIdentifier;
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
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Target {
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

  private Optional<Site> kurahiHome = Optional.empty();

  /**
   * Takes over a {@code --home} that is a Kurahi's, and says whether it did. Its files alone are
   * not enough: they lead to the gateway, which is then reached as any other.
   */
  boolean adopts(Site home) {
    boolean kurahi =
        statedProduct()
            .map(Product.KURAHI::equals)
            .orElseGet(() -> KurahiHome.isAt(Path.of(home.home())));
    kurahiHome = Optional.of(home).filter(_ -> kurahi);
    return kurahi;
  }

  boolean isGiven() {
    return !url.isEmpty() || !name.isEmpty();
  }

  boolean isSaved() {
    return !name.isEmpty();
  }

  /** Fails on a wrong call, before anything is opened or created. */
  void check(Terminal terminal) {
    if (url.isEmpty() == name.isEmpty()) {
      throw wrongCall("Name a gateway with --url URL or with --connection NAME.");
    }
    allowedPlainHttp();
    if (name.isEmpty()) {
      address();
      token(terminal);
    } else if (statedProduct().isPresent()) {
      throw wrongCall("A saved connection knows its own kind. Leave out --kind.");
    }
  }

  /** For a command that keeps messages, which need a saved connection to belong to. */
  Access access(Terminal terminal, Surroundings surroundings, SavedConnections saved)
      throws IOException {
    SavedConnection connection = name.isEmpty() ? saved.at(address(), product()) : named(saved);
    return permitted(open(connection, terminal, surroundings), surroundings);
  }

  /** Fails if no address may be dialled, which a command that retries would wait on for ever. */
  Access permitted(Access access, Surroundings surroundings) throws IOException {
    Map<GatewayAddress, ConnectFailure> refused = access.saved().awaitingPermission();
    if (refused.size() == access.saved().ways().size()) {
      access.close();
      Map.Entry<GatewayAddress, ConnectFailure> first = refused.entrySet().iterator().next();
      String advice = advice(surroundings).describe(Remedy.ALLOW_PLAIN_HTTP, first.getKey());
      throw new ConnectFailureException(first.getValue().append(advice));
    }
    return access;
  }

  private Access open(SavedConnection connection, Terminal terminal, Surroundings surroundings)
      throws IOException {
    SavedConnection allowed = connection.allowingPlainHttp(allowedPlainHttp());
    if (name.isEmpty()) {
      return Access.withToken(allowed, token(terminal), advice(surroundings));
    }
    surroundings.lendToken(allowed, token(terminal));
    return Access.stored(allowed, surroundings, advice(surroundings));
  }

  /** As {@link #access}, for a chat. A gateway that is out of reach must not hold up the outbox. */
  Access chatAccess(Terminal terminal, Surroundings surroundings, SavedConnections saved)
      throws IOException {
    Product product = name.isEmpty() ? likelyProduct() : named(saved).product();
    if (!product.hasChat()) {
      throw new IOException(
          "This gateway is %s, and Wakeline chats only with Hermes. The commands watchdog, health, guard and doctor work with it."
              .formatted(product.label()));
    }
    return name.isEmpty()
        ? permitted(open(saved.at(address()), terminal, surroundings), surroundings)
        : access(terminal, surroundings, saved);
  }

  /** For a command that keeps nothing. With a URL it touches no file. */
  Access access(Terminal terminal, Surroundings surroundings) throws IOException {
    if (kurahiHome.isPresent()) {
      return Access.atKurahiHome(kurahiHome.get(), token(terminal));
    }
    check(terminal);
    if (name.isEmpty()) {
      var unsaved = SavedConnection.to(new Way.Direct(address())).with(product());
      // With no token and no messages there is nothing to protect, and public routes can be read.
      Set<String> harmless =
          token(terminal).value().isEmpty() ? Set.of(address().hostAndPort()) : Set.of();
      return open(unsaved.allowingPlainHttp(harmless), terminal, surroundings);
    }
    surroundings.folders().create();
    try (Database database = Database.open(surroundings.folders().database())) {
      database.damageReport().ifPresent(terminal.err()::println);
      return open(named(new SavedConnections(database)), terminal, surroundings);
    }
  }

  /** What to check when the gateway refuses the credentials. */
  String signInAdvice(Surroundings surroundings) {
    return advice(surroundings).onRefusal();
  }

  private CommandLineAdvice advice(Surroundings surroundings) {
    return new CommandLineAdvice(isSaved(), surroundings);
  }

  private Set<String> allowedPlainHttp() {
    try {
      return plainHttp.stream()
          .map(typed -> GatewayAddress.parse(typed, usualPort(), _ -> false).hostAndPort())
          .collect(Collectors.toUnmodifiableSet());
    } catch (IllegalArgumentException e) {
      throw wrongCall("--allow-plain-http: " + e.getMessage());
    }
  }

  private SavedConnection named(SavedConnections saved) throws IOException {
    Optional<SavedConnection> found = saved.named(name);
    if (found.isEmpty()) {
      String names =
          saved.all().stream()
              .filter(it -> !it.isDemo())
              .map(SavedConnection::name)
              .collect(joining(", "));
      throw wrongCall(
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
      throw wrongCall("--kind is hermes or kurahi.");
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
        throw wrongCall("--url: " + e.getMessage());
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
      throw wrongCall("WAKELINE_TOKEN: " + e.getMessage());
    }
  }

  private ParameterException wrongCall(String sentence) {
    return new ParameterException(command.commandLine(), sentence);
  }
}
