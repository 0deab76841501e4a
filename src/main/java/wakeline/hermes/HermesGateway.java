package wakeline.hermes;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayLink;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.LinkedServices;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.gateway.SignInService;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.chat.ServerBootTracker;
import wakeline.hermes.chat.StandaloneSwitch;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.diagnosis.HermesFeatureCheck;
import wakeline.hermes.discovery.BackendLocator;
import wakeline.hermes.discovery.ProfileHomes;
import wakeline.hermes.discovery.RemoteServerStarter;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.SshHost;
import wakeline.host.SshRoute;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.FeatureSocket;
import wakeline.link.diagnosis.TestStep;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.net.http.HttpPool;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;
import wakeline.net.ws.WebSocketDialer;

/** The client side of one Hermes. */
final class HermesGateway extends Gateway {
  /**
   * Behind a proxy, a connection can last from one health poll to the next. That is safe only with
   * a link, which notices when the network drops connections silently.
   */
  private static final Duration LINKED_IDLE_TIMEOUT = Duration.ofSeconds(70);

  private final HttpPool unlinkedPool = new HttpPool(HermesRest.KEEP_ALIVE);
  private final Map<Endpoint, LazyEndpoint> endpoints = new ConcurrentHashMap<>();
  private final HermesSignInService signInService;

  HermesGateway(GatewayContext context) {
    super(context, new HermesProtocol());
    signInService = new HermesSignInService(context, this::route);
    onClose(unlinkedPool::close);
  }

  @Override
  public Route route(Endpoint endpoint) {
    return lazy(endpoint);
  }

  @Override
  public boolean test(Endpoint endpoint, Consumer<TestStep> listener) {
    try {
      HermesEndpoint resolved = lazy(endpoint).resolve();
      return HermesConnectionCheck.run(resolved, listener)
          && (saved().profile().isEmpty() || testProfile(resolved, listener));
    } catch (ConnectFailureException e) {
      listener.accept(new TestStep("Setup", false, e.getMessage()));
      return false;
    }
  }

  @Override
  public FeatureReport checkFeatures() throws IOException {
    try (var socket = new FeatureSocket(this::newLink)) {
      return HermesFeatureCheck.check(
          socket, rest(this::endpointInUse, unlinkedPool), saved().profile());
    }
  }

  @Override
  public GatewayServices services() {
    return new HermesServices(
        context,
        homeFinder(),
        () -> {
          Endpoint working = findWorkingEndpoint();
          return rest(() -> working, unlinkedPool);
        },
        Optional.empty());
  }

  @Override
  public LinkedServices services(GatewayLink link) {
    var pool = new HttpPool(LINKED_IDLE_TIMEOUT);
    onClose(pool::close);
    link.client().addStaleNetworkListener(pool::clear);
    HermesRest rest = rest(this::endpointInUse, pool);
    var standalone =
        new StandaloneSwitch(
            link.loop(), link.client(), link.background(), () -> lazy(endpointInUse()).fallback());
    var chat =
        new HermesChatGateway(
            link.loop(), link.client(), rest, link.background(), saved().profile());
    chat.onRefusedCall(standalone::refused);
    var server = new ServerBootTracker();
    link.client().addListener(server);
    return new LinkedServices(
        new HermesServices(context, homeFinder(), () -> rest, Optional.of(link.isUp())),
        Optional.of(chat),
        standalone.notice(),
        server.boot());
  }

  @Override
  public Optional<SignInService> signInService() {
    return Optional.of(signInService);
  }

  @Override
  public List<SignIn> signInMethods(Endpoint endpoint) throws ConnectFailureException {
    if (endpoint instanceof Endpoint.Direct) {
      return HermesSignInService.methodsAt(route(endpoint));
    }
    try {
      route(endpoint).open().close();
      return List.of();
    } catch (ConnectFailureException e) {
      // A server that gives this user no token may take a password or a typed token.
      if (e.failure().remedy() == Remedy.ENTER_TOKEN && endpoint instanceof Endpoint.Ssh ssh) {
        return HermesSignInService.methodsAt(new SshRoute(ssh.target(), ssh.port()));
      }
      throw e;
    }
  }

  @Override
  public void startServer(Endpoint.Ssh endpoint) throws IOException {
    RemoteServerStarter.start(new SshHost(endpoint.target()), saved().profile(), endpoint.port());
  }

  @Override
  protected Dialer dialer(Endpoint endpoint) {
    return new WebSocketDialer(lazy(endpoint).asEndpoint());
  }

  @Override
  protected GatewayHome findHome(Host host) throws IOException {
    return host instanceof LocalHost local
        ? ProfileHomes.local(local, saved().profile())
        : ProfileHomes.remote(host, saved().profile());
  }

  private HermesRest rest(Supplier<Endpoint> endpoint, HttpPool pool) {
    return new HermesRest(() -> lazy(endpoint.get()).asEndpoint(), saved().profile(), pool);
  }

  /** This blocks if there are several endpoints to choose from. */
  private Endpoint findWorkingEndpoint() {
    List<Endpoint> all = saved().endpoints();
    return all.stream()
        .filter(endpoint -> all.size() == 1 || test(endpoint, _ -> {}))
        .findFirst()
        .orElse(all.getFirst());
  }

  private boolean testProfile(HermesEndpoint endpoint, Consumer<TestStep> listener)
      throws ConnectFailureException {
    String profile = saved().profile();
    List<String> profiles = new HermesRest(() -> endpoint).profiles();
    boolean found = profiles.contains(profile);
    String message =
        found
            ? "The gateway has the profile " + profile + "."
            : "The gateway has no profile %s. It has: %s."
                .formatted(profile, String.join(", ", profiles));
    listener.accept(new TestStep("Profile", found, message));
    return found;
  }

  private LazyEndpoint lazy(Endpoint endpoint) {
    return endpoints.computeIfAbsent(endpoint, _ -> new LazyEndpoint(() -> create(endpoint)));
  }

  private HermesEndpoint create(Endpoint endpoint) throws IOException {
    return switch (endpoint) {
      case Endpoint.Direct(var url) -> new HermesEndpoint(context.route(url), credentials());
      case Endpoint.Ssh ssh when saved().security().usesToken() && context.token().isEmpty() -> {
        var discovered =
            BackendLocator.remote(new SshHost(ssh.target()), saved().profile(), ssh.port());
        onClose(discovered::close);
        yield discovered.endpoint();
      }
      case Endpoint.Ssh(var target, int port) ->
          new HermesEndpoint(new SshRoute(target, port).with(context.advice()), credentials());
      case Endpoint.ThisComputer _ ->
          HermesProduct.local(context.environment(), saved().profile()).endpoint();
    };
  }

  private Credentials credentials() throws IOException {
    return saved().security().usesToken()
        ? new SessionToken(context.token())
        : signInService.credentials();
  }
}
