package wakeline.connection.endpoint;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.gateway.Endpoint;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.diagnosis.HermesFeatureCheck;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.kurahi.KurahiFeatures;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.OwnerToken;
import wakeline.kurahi.health.KurahiHome;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.RacingDialer;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.FeatureSocket;
import wakeline.loop.Loop;
import wakeline.monitor.network.TailscaleCheck;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;
import wakeline.net.tls.TlsTrust;
import wakeline.net.ws.Dialer;

/** All the ways in to one connection's gateway. Nothing is read or started until one is used. */
public final class ConnectionEndpoints implements AutoCloseable {

  private final SavedConnection saved;
  private final List<ProductEndpoint> doors;
  private final RacingDialer dialer;
  private final Optional<GatewayHome.Finder> homeFinder;
  private final Runnable release;

  private ConnectionEndpoints(
      SavedConnection saved,
      List<ProductEndpoint> doors,
      Optional<GatewayHome.Finder> homeFinder,
      Runnable release) {
    this.saved = saved;
    this.doors = doors;
    this.homeFinder = homeFinder;
    this.release = release;
    dialer =
        new RacingDialer(
            doors.stream().map(ProductEndpoint::dialer).toList(), saved.product().protocol());
  }

  /** With the connection's own rules, and its secrets from the keychain. */
  public static ConnectionEndpoints stored(SavedConnection saved, LocalEnvironment environment) {
    return stored(saved, environment, new WindowAdvice());
  }

  /** The same, for a user who is not in the window. */
  public static ConnectionEndpoints stored(
      SavedConnection saved, LocalEnvironment environment, Remedy.Advice advice) {
    return through(
        saved,
        new EndpointFactory(
            saved, environment, environment::keychain, () -> environment.signIn(saved), advice));
  }

  /** To the connection's first URL with a token that was given for it just now, on any LAN. */
  public static ConnectionEndpoints withToken(SavedConnection saved, SessionToken token) {
    return withToken(saved, token, Remedy.Advice.NONE);
  }

  /** The same, with advice on any trouble. */
  public static ConnectionEndpoints withToken(
      SavedConnection saved, SessionToken token, Remedy.Advice advice) {
    GatewayAddress address = saved.urls().getFirst();
    PlainHttpPolicy policy =
        saved.security().allowsPlainHttp(address)
            ? PlainHttpPolicy.ANYWHERE
            : new PlainHttpPolicy(false, new TailscaleCheck(address));
    Route route =
        new DirectRoute(address, TlsTrust.SYSTEM, Map.of(), ProxyResolver.system(), policy)
            .with(advice);
    ProductEndpoint door =
        switch (saved.product()) {
          case HERMES ->
              new HermesProductEndpoint(
                  new LazyEndpoint(() -> new HermesEndpoint(route, token)), saved.profile());
          case KURAHI ->
              new ProductEndpoint.ToKurahi(new KurahiEndpoint(route, new OwnerToken(token::value)));
        };
    return new ConnectionEndpoints(saved, List.of(door), Optional.empty(), () -> {});
  }

  /** To the Kurahi of a home on this computer. An empty token means the one in that home. */
  public static ConnectionEndpoints atKurahiHome(GatewayHome home, SessionToken token) {
    var owner =
        new OwnerToken(() -> token.value().isEmpty() ? KurahiHome.token(home) : token.value());
    return new ConnectionEndpoints(
        SavedConnection.to(new Endpoint.ThisComputer()).with(Product.KURAHI),
        List.of(new ProductEndpoint.ToKurahi(new KurahiEndpoint(KurahiHome.route(home), owner))),
        Optional.of(() -> home),
        () -> {});
  }

  public static ConnectionEndpoints through(SavedConnection saved, EndpointFactory factory) {
    List<ProductEndpoint> doors = saved.endpoints().stream().map(factory::door).toList();
    return new ConnectionEndpoints(saved, doors, factory.site(), factory::close);
  }

  public SavedConnection saved() {
    return saved;
  }

  /** The gateway's own files and machine, which a URL alone does not reach. */
  public Optional<GatewayHome.Finder> homeFinder() {
    return homeFinder;
  }

  /** A link that has not been started. */
  public JsonRpcGatewayClient newLink(Loop loop) {
    return new JsonRpcGatewayClient(
        loop,
        dialer,
        saved.product().protocol(),
        saved.timing(),
        () -> ThreadLocalRandom.current().nextDouble());
  }

  Dialer dialer() {
    return dialer;
  }

  /** REST by the way that the link last came up on. */
  public HermesRest rest() {
    return new HermesRest(() -> doors.get(dialer.indexInUse()).hermes(), saved.profile());
  }

  /** The standalone server behind the way that the link last came up on, if it can have one. */
  public Optional<StandaloneFallback> fallback() {
    return doors.get(dialer.indexInUse()) instanceof HermesProductEndpoint door
        ? door.entrance().fallback()
        : Optional.empty();
  }

  /** A Kurahi's ways, with the one that the link last came up on first. */
  public List<KurahiEndpoint> kurahi() {
    return Stream.concat(Stream.of(doors.get(dialer.indexInUse())), doors.stream())
        .distinct()
        .flatMap(
            door ->
                door instanceof ProductEndpoint.ToKurahi(KurahiEndpoint way)
                    ? Stream.of(way)
                    : Stream.empty())
        .toList();
  }

  /** REST for a caller with no link. With several ways, this blocks to find one that works. */
  public HermesRest restWithoutLink() {
    return new HermesRest(workingDoor()::hermes, saved.profile());
  }

  /** Tests each way step by step, and blocks. Returns whether any reaches the gateway. */
  public boolean test(BiConsumer<Endpoint, HermesConnectionCheck.Step> steps) {
    boolean reached = false;
    for (int i = 0; i < doors.size(); i++) {
      Endpoint endpoint = saved.endpoints().get(i);
      reached |= doors.get(i).test(step -> steps.accept(endpoint, step));
    }
    return reached;
  }

  /**
   * Tries each read-only call that Wakeline relies on, by the way that answers first, and blocks.
   */
  public FeatureReport checkFeatures() throws IOException {
    try (var socket = new FeatureSocket(this::newLink)) {
      return switch (saved.product()) {
        case HERMES -> HermesFeatureCheck.check(socket, rest(), saved.profile());
        case KURAHI -> KurahiFeatures.check(socket);
      };
    }
  }

  private ProductEndpoint workingDoor() {
    return doors.stream()
        .filter(door -> doors.size() == 1 || door.test(_ -> {}))
        .findFirst()
        .orElse(doors.getFirst());
  }

  @Override
  public void close() {
    release.run();
  }
}
