package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.isPresent;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.connection.saved.Products;
import wakeline.connection.setup.ConnectionInput;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecuritySettings;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.gateway.SignInService;
import wakeline.link.LinkTiming;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;

/** Holds a connection as it is being typed. Stored secrets are never read back into it. */
final class ConnectionDraft {
  final ObjectProperty<GatewayProduct> product = new SimpleObjectProperty<>(Products.DEFAULT);
  final StringProperty name = new SimpleStringProperty("");
  final StringProperty addresses = new SimpleStringProperty("");
  final StringProperty profile = new SimpleStringProperty("");
  final ObjectProperty<SignIn> signIn = new SimpleObjectProperty<>(SignIn.TOKEN);
  final StringProperty token = new SimpleStringProperty("");
  final StringProperty user = new SimpleStringProperty("");
  final StringProperty password = new SimpleStringProperty("");
  final BooleanProperty useBrowser = new SimpleBooleanProperty();
  final StringProperty caFile = new SimpleStringProperty("");
  final StringProperty pin = new SimpleStringProperty("");
  final BooleanProperty replaceHeaders = new SimpleBooleanProperty();
  final StringProperty headers = new SimpleStringProperty("");
  final BooleanProperty allowThisNetwork = new SimpleBooleanProperty();
  final TimingDraft timing = new TimingDraft();

  /** Holds each {@code host:port} that may use plain http on the internet. */
  final Set<String> plainHttp = new HashSet<>();

  /**
   * A half-typed name looks like another machine's, so its warning waits until the typing is over.
   */
  final BooleanProperty typingAddress = new SimpleBooleanProperty();

  private final ObjectProperty<@Nullable SavedConnection> original = new SimpleObjectProperty<>();

  ConnectionDraft() {
    addresses.subscribe(
        (before, typed) ->
            Products.find(it -> namesPortOf(it, typed) && !namesPortOf(it, before))
                .filter(_ -> original.get() == null)
                .ifPresent(product::set));
    product.subscribe(
        chosen -> {
          if (!chosen.hasSignIn()) {
            signIn.set(SignIn.TOKEN);
          }
        });
  }

  /** Returns the connection that is being edited, or null for a new one. */
  ObservableValue<@Nullable SavedConnection> original() {
    return original;
  }

  ObservableValue<Boolean> isSaved() {
    return isPresent(original);
  }

  /** Returns whether a typed address uses plain http to another machine. */
  ObservableValue<Boolean> hasPlainAddress() {
    return addresses.map(_ -> !plainAddresses().isEmpty());
  }

  /** Returns whether such an address is not saved yet, so that its warning is shown only once. */
  ObservableValue<Boolean> addsPlainAddress() {
    return Bindings.createBooleanBinding(
        () -> {
          SavedConnection saved = original.get();
          return !typingAddress.get()
              && !(saved == null ? List.<Endpoint>of() : saved.endpoints())
                  .containsAll(plainAddresses());
        },
        addresses,
        original,
        typingAddress);
  }

  void load(@Nullable SavedConnection saved) {
    SecuritySettings security = saved == null ? SecuritySettings.DEFAULT : saved.security();
    original.set(saved);
    product.set(saved == null ? Products.DEFAULT : saved.product());
    name.set(saved == null ? "" : saved.name());
    addresses.set(saved == null ? "" : Endpoint.lines(saved.endpoints()));
    profile.set(saved == null ? "" : saved.profile());
    signIn.set(security.signIn());
    caFile.set(security.trust().caFile().map(Path::toString).orElse(""));
    pin.set(security.trust().pinnedSha256().orElse(""));
    timing.load(saved == null ? LinkTiming.DEFAULT : saved.timing());
    List.of(token, user, password, headers).forEach(field -> field.set(""));
    useBrowser.set(security.signIn() != SignIn.BROWSER);
    replaceHeaders.set(saved == null);
    allowThisNetwork.set(false);
    plainHttp.clear();
    plainHttp.addAll(security.plainHttp());
  }

  /**
   * Captures what has been typed. The function looks up names that have no scheme, so it blocks.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  Function<GatewayProduct, ConnectionInput> input() {
    List<Endpoint> endpoints = typedEndpoints();
    SavedConnection saved = original.get();
    SavedConnection base =
        saved == null ? SavedConnection.to(endpoints.getFirst(), product.get()) : saved;
    String typedProfile = saved == null ? typedProfile() : saved.profile();
    // A name that was only ever made from the address follows the address.
    boolean unnamed =
        name.get().isBlank()
            || name.get().equals(defaultName(base.endpoints(), typedProfile, product.get()));
    var security =
        new SecuritySettings(
            signIn.get(),
            new TlsTrust(
                unlessBlank(caFile).map(Path::of).map(Path::toAbsolutePath), unlessBlank(pin)),
            base.security().networks(),
            Set.copyOf(plainHttp));
    DirectRoute.parseHeaders(headers.get());
    String lines = addresses.get();
    String typedName = name.get().strip();
    LinkTiming linkTiming = timing.toTiming();
    Optional<GatewayToken> typedToken =
        unlessBlank(token).or(() -> GatewayAddress.tokenIn(lines)).map(GatewayToken::new);
    Optional<SignInService.Password> account =
        typedPassword(base.security().signIn() == SignIn.PASSWORD);
    Optional<String> typedHeaders =
        Optional.of(headers.get().strip())
            .filter(typed -> replaceHeaders.get() && (saved != null || !typed.isEmpty()));
    boolean browser = signIn.get() == SignIn.BROWSER && useBrowser.get();
    boolean allowNetwork = allowThisNetwork.get();
    return kind -> {
      List<Endpoint> resolved = Endpoint.resolveAll(lines, kind.defaultPort());
      String finalName = unnamed ? defaultName(resolved, typedProfile, kind) : typedName;
      var connection =
          new SavedConnection(
              base.id(), finalName, resolved, typedProfile, security, linkTiming, kind);
      return new ConnectionInput(
          connection, typedToken, account, typedHeaders, browser, allowNetwork);
    };
  }

  private List<Endpoint> typedEndpoints() {
    return Endpoint.parseAll(addresses.get(), product.get().defaultPort());
  }

  /** The default product's port suggests nothing, because the form starts with that product. */
  private static boolean namesPortOf(GatewayProduct kind, String typed) {
    return !kind.equals(Products.DEFAULT)
        && typed.matches("(?s).*[: ]" + kind.defaultPort() + "(\\D.*)?");
  }

  /** Two products on one machine get names of their own. */
  private static String defaultName(List<Endpoint> endpoints, String profile, GatewayProduct kind) {
    String which = kind.equals(Products.DEFAULT) ? profile : (kind.label() + " " + profile).strip();
    return endpoints.getFirst().shortName() + (which.isEmpty() ? "" : " (" + which + ")");
  }

  private Optional<SignInService.Password> typedPassword(boolean hasSavedPassword) {
    if (signIn.get() != SignIn.PASSWORD
        || (hasSavedPassword && user.get().isBlank() && password.get().isEmpty())) {
      return Optional.empty();
    }
    if (user.get().isBlank() || password.get().isEmpty()) {
      throw new IllegalArgumentException("Enter both the user name and the password.");
    }
    return Optional.of(new SignInService.Password(user.get().strip(), password.get()));
  }

  private String typedProfile() {
    String typed = profile.get().strip();
    if (!typed.matches("([A-Za-z0-9][A-Za-z0-9_-]{0,63})?")) {
      throw new IllegalArgumentException("A profile's name has only letters, digits, - and _.");
    }
    return typed.toLowerCase(Locale.ROOT);
  }

  private List<Endpoint> plainAddresses() {
    try {
      return typedEndpoints().stream()
          .filter(
              endpoint -> endpoint instanceof Endpoint.Direct direct && direct.isPlainAndRemote())
          .toList();
    } catch (IllegalArgumentException halfTyped) {
      return List.of();
    }
  }

  private static Optional<String> unlessBlank(StringProperty field) {
    return Optional.of(field.get().strip()).filter(typed -> !typed.isEmpty());
  }
}
