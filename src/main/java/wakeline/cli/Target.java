package wakeline.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
import wakeline.hermes.SessionToken;
import wakeline.host.Site;
import wakeline.kurahi.KurahiHome;
import wakeline.link.DirectRoute;
import wakeline.link.GatewayAddress;
import wakeline.link.Trust;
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
    if (name.isEmpty()) {
      return Access.withToken(saved.at(address(), product()), token(terminal));
    }
    SavedConnection connection = named(saved);
    surroundings.lendToken(connection, token(terminal));
    return Access.stored(connection, surroundings);
  }

  /** As that, for a chat. A gateway that is out of reach must not hold up the outbox. */
  Access chatAccess(Terminal terminal, Surroundings surroundings, SavedConnections saved)
      throws IOException {
    Product product = name.isEmpty() ? likelyProduct() : named(saved).product();
    if (!product.hasChat()) {
      throw new IOException(
          "This gateway is %s, and Wakeline chats only with Hermes. The commands watchdog, health, guard and doctor work with it."
              .formatted(product.label()));
    }
    return name.isEmpty()
        ? Access.withToken(saved.at(address()), token(terminal))
        : access(terminal, surroundings, saved);
  }

  /** For a command that keeps nothing. With a URL it touches no file. */
  Access access(Terminal terminal, Surroundings surroundings) throws IOException {
    if (kurahiHome.isPresent()) {
      return Access.atKurahiHome(kurahiHome.get(), token(terminal));
    }
    check(terminal);
    if (name.isEmpty()) {
      return Access.withToken(
          SavedConnection.to(new Way.Direct(address())).with(product()), token(terminal));
    }
    surroundings.folders().create();
    try (Database database = Database.open(surroundings.folders().database())) {
      database.damageReport().ifPresent(terminal.err()::println);
      return access(terminal, surroundings, new SavedConnections(database));
    }
  }

  /** What to check when the gateway refuses the credentials. */
  String signInAdvice(Surroundings surroundings) {
    if (name.isEmpty()) {
      return "Check WAKELINE_TOKEN.";
    }
    return surroundings.hasKeychain()
        ? "Sign in again in the window."
        : "There is no keychain to hold the window's secrets, so only WAKELINE_TOKEN can be used.";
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

  /** Blocks, if it has to ask. */
  private Product product() {
    GatewayAddress address = address();
    return statedProduct()
        .orElseGet(
            () -> Product.at(new DirectRoute(address, Trust.SYSTEM, Map.of()), address.port()));
  }

  /** Asks only on Kurahi's own port. */
  private Product likelyProduct() {
    return address().port() == Product.KURAHI.usualPort()
        ? product()
        : statedProduct().orElse(Product.HERMES);
  }

  private GatewayAddress address() {
    int usualPort = statedProduct().orElse(Product.HERMES).usualPort();
    try {
      return GatewayAddress.parse(url, usualPort);
    } catch (IllegalArgumentException e) {
      throw wrongCall("--url: " + e.getMessage());
    }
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
