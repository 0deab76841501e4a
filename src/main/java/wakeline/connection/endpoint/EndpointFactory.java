package wakeline.connection.endpoint;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import wakeline.connection.saved.ProxyHeaders;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SecretKind;
import wakeline.connection.saved.SecuritySettings;
import wakeline.desktop.keychain.SecretStore;
import wakeline.gateway.Endpoint;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.discovery.SshHermes;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.host.SshRoute;
import wakeline.io.Errors;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.OwnerToken;
import wakeline.kurahi.health.KurahiHome;
import wakeline.monitor.network.SavedNetworkCheck;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Joins each of a connection's ways to its sign-in. This reads the keychain, so it blocks. */
public final class EndpointFactory implements AutoCloseable {
  private final SavedConnection saved;
  private final LocalEnvironment environment;
  private final Supplier<SecretStore> secrets;
  private final List<SshHermes> remote = new CopyOnWriteArrayList<>();
  private final Supplier<HermesSignIn> signIn;
  private final Remedy.Advice advice;

  public EndpointFactory(
      SavedConnection saved,
      LocalEnvironment environment,
      Supplier<SecretStore> secrets,
      Supplier<HermesSignIn> signIn,
      Remedy.Advice advice) {
    this.advice = advice;
    this.saved = saved;
    this.signIn = signIn;
    this.environment = environment;
    this.secrets = secrets;
  }

  /** Reads nothing until the door is used. */
  ProductEndpoint door(Endpoint endpoint) {
    return switch (saved.product()) {
      case HERMES ->
          new HermesProductEndpoint(new LazyEndpoint(() -> of(endpoint)), saved.profile());
      case KURAHI ->
          new ProductEndpoint.ToKurahi(
              new KurahiEndpoint(
                  () -> openKurahi(endpoint), new OwnerToken(() -> ownerToken(endpoint))));
    };
  }

  public HermesEndpoint of(Endpoint endpoint) throws IOException {
    return switch (endpoint) {
      case Endpoint.Direct(GatewayAddress address) ->
          new HermesEndpoint(direct(address), credentials());
      case Endpoint.Ssh ssh when findsItsOwnToken() -> {
        var hermes = new SshHermes(ssh.target(), saved.profile(), ssh.port());
        remote.add(hermes);
        yield hermes.endpoint();
      }
      case Endpoint.Ssh ssh ->
          new HermesEndpoint(new SshRoute(ssh.target(), ssh.port()).with(advice), credentials());
      case Endpoint.ThisComputer _ -> environment.localHermes(saved.profile()).endpoint();
    };
  }

  Optional<GatewayHome.Finder> site() {
    return HomeFinders.of(saved, environment.localHost());
  }

  public HermesSignIn signIn() {
    return signIn.get();
  }

  @Override
  public void close() {
    remote.forEach(SshHermes::close);
  }

  private OpenRoute openKurahi(Endpoint endpoint) throws ConnectFailureException {
    Route route;
    try {
      route =
          switch (endpoint) {
            case Endpoint.Direct(GatewayAddress address) -> direct(address);
            case Endpoint.Ssh ssh -> new SshRoute(ssh.target(), ssh.port());
            case Endpoint.ThisComputer _ ->
                KurahiHome.route(KurahiHome.local(environment.localHost(), saved.profile()));
          };
    } catch (IOException | IllegalArgumentException e) {
      throw new ConnectFailureException(ConnectFailure.network(Errors.message(e)));
    }
    return route.open();
  }

  /** A token from a machine's own file goes only to that machine, never to another of the ways. */
  private String ownerToken(Endpoint endpoint) throws IOException {
    String typed = read(SecretKind.TOKEN);
    Optional<GatewayHome.Finder> files = HomeFinders.by(endpoint, saved, environment.localHost());
    return typed.isEmpty() && files.isPresent() ? KurahiHome.token(files.get().find()) : typed;
  }

  private Route direct(GatewayAddress address) throws IOException {
    SecuritySettings security = saved.security();
    return new DirectRoute(
            address,
            security.trust(),
            ProxyHeaders.forAddress(read(SecretKind.HEADERS), address),
            ProxyResolver.system(),
            new PlainHttpPolicy(
                security.allowsPlainHttp(address),
                new SavedNetworkCheck(address, security.networksOf(address))))
        .with(advice);
  }

  private boolean findsItsOwnToken() throws IOException {
    return saved.security().signIn() == SecuritySettings.SignIn.TOKEN
        && read(SecretKind.TOKEN).isEmpty();
  }

  private Credentials credentials() throws IOException {
    return saved.security().signIn() == SecuritySettings.SignIn.TOKEN
        ? new SessionToken(read(SecretKind.TOKEN))
        : signIn();
  }

  private String read(SecretKind secret) throws IOException {
    return secrets.get().get(secret.keyFor(saved)).orElse("");
  }
}
