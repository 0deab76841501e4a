package wakeline.hermes;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.keychain.SecretStore;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.gateway.SignInService;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.auth.SignInOptions;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** Signs a connection in at the first of its endpoints that asks for a sign-in. */
final class HermesSignInService implements SignInService {
  private final GatewayContext context;
  private final Function<Endpoint, Route> routes;
  private @Nullable HermesSignIn credentials;

  HermesSignInService(GatewayContext context, Function<Endpoint, Route> routes) {
    this.context = context;
    this.routes = routes;
  }

  /** Asks the server which sign-ins it takes. */
  static List<SignIn> methodsAt(Route route) throws ConnectFailureException {
    SignInOptions options = SignInOptions.at(route);
    List<SignIn> methods = new ArrayList<>();
    if (!options.gated()) {
      methods.add(SignIn.TOKEN);
    }
    options.passwordProvider().ifPresent(_ -> methods.add(SignIn.PASSWORD));
    // A gateway with no usable sign-in is explained by the attempt.
    if (methods.isEmpty()
        || (options.browser()
            && options.providers().stream().anyMatch(it -> !it.supportsPassword()))) {
      methods.add(SignIn.BROWSER);
    }
    return methods;
  }

  @Override
  public void signIn(Optional<Password> password, Consumer<URI> browser)
      throws ConnectFailureException {
    List<ConnectFailureException> failures = new ArrayList<>();
    for (Endpoint endpoint : context.saved().endpoints()) {
      Route route = routes.apply(endpoint);
      try {
        if (!(endpoint instanceof Endpoint.ThisComputer) && HermesSignIn.isGated(route)) {
          if (password.isPresent()) {
            credentials().withPassword(route, password.get().user(), password.get().secret());
          } else {
            credentials().withBrowser(route, browser);
          }
          return;
        }
      } catch (ConnectFailureException e) {
        if (e.failure().kind() == ConnectFailure.Kind.SIGN_IN
            || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        failures.add(e);
      }
    }
    var notGated = new ConnectFailure(ConnectFailure.Kind.SIGN_IN, HermesSignIn.NOT_GATED);
    throw failures.isEmpty() ? new ConnectFailureException(notGated) : failures.getFirst();
  }

  @Override
  public void rememberPassword(Password password) throws ConnectFailureException {
    credentials().rememberPassword(password.user(), password.secret());
  }

  @Override
  public void signOut() throws ConnectFailureException {
    credentials().signOut();
  }

  /**
   * Returns the sign-in, and may block on the keychain. A stored sign-in has one instance in the
   * process, because that may hold new tokens which the keychain has not accepted yet.
   */
  synchronized HermesSignIn credentials() {
    if (credentials == null) {
      credentials =
          context
              .signInOwner()
              .map(this::stored)
              .orElseGet(() -> create(context.secrets().get(), context.saved()));
    }
    return credentials;
  }

  private HermesSignIn stored(SavedConnection owner) {
    SecretStore keychain = context.environment().keychain();
    return context
        .environment()
        .shared(HermesSignIn.class, SecretKind.LOGIN.keyFor(owner), () -> create(keychain, owner));
  }

  private HermesSignIn create(SecretStore secrets, SavedConnection owner) {
    Path lockFile = context.environment().folders().data().resolve("login-" + owner.id() + ".lock");
    return new HermesSignIn(secrets, SecretKind.LOGIN.keyFor(owner), lockFile);
  }
}
