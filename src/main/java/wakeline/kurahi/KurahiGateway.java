package wakeline.kurahi;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayLink;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.LinkedServices;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.SshRoute;
import wakeline.io.Errors;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.KurahiProtocol;
import wakeline.kurahi.client.OwnerToken;
import wakeline.kurahi.client.ShutdownListener;
import wakeline.kurahi.health.KurahiHome;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.FeatureSocket;
import wakeline.link.diagnosis.TestStep;
import wakeline.loop.ThreadLoop;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** The client side of one Kurahi. */
final class KurahiGateway extends Gateway {
  private final Map<Endpoint, KurahiEndpoint> endpoints = new ConcurrentHashMap<>();

  KurahiGateway(GatewayContext context) {
    super(context, new KurahiProtocol());
  }

  @Override
  public Route route(Endpoint endpoint) {
    return () -> resolveRoute(endpoint).open();
  }

  @Override
  public boolean test(Endpoint endpoint, Consumer<TestStep> listener) {
    return dialer(endpoint).test(listener);
  }

  @Override
  public FeatureReport checkFeatures() throws IOException {
    try (var socket = new FeatureSocket(this::newLink)) {
      return KurahiFeatures.check(socket);
    }
  }

  @Override
  public GatewayServices services() {
    return new KurahiServices(this, this::openTemporaryClient, Optional::empty);
  }

  @Override
  public LinkedServices services(GatewayLink link) {
    var shutdowns = new ShutdownListener(link.loop());
    link.client().addListener(shutdowns);
    var client = new KurahiClient(link.loop(), link.client());
    return new LinkedServices(new KurahiServices(this, () -> client, shutdowns));
  }

  @Override
  protected KurahiEndpoint dialer(Endpoint endpoint) {
    return endpoints.computeIfAbsent(
        endpoint, _ -> new KurahiEndpoint(route(endpoint), new OwnerToken(() -> token(endpoint))));
  }

  @Override
  protected GatewayHome findHome(Host host) throws IOException {
    return host instanceof LocalHost local
        ? KurahiHome.local(local, saved().profile())
        : KurahiHome.remote(host, saved().profile());
  }

  /** Returns every endpoint, starting with the one that the link last came up on. */
  List<KurahiEndpoint> endpoints() {
    return Stream.concat(Stream.of(endpointInUse()), saved().endpoints().stream())
        .distinct()
        .map(this::dialer)
        .toList();
  }

  /** A command has no core loop, so its link gets a loop that ends with this object. */
  private KurahiClient openTemporaryClient() {
    var loop = new ThreadLoop("wakeline-link");
    JsonRpcGatewayClient link = newLink(loop);
    loop.execute(link::start);
    onClose(() -> loop.execute(link::stop));
    onClose(loop::close);
    return new KurahiClient(loop, link);
  }

  private Route resolveRoute(Endpoint endpoint) throws ConnectFailureException {
    try {
      return switch (endpoint) {
        case Endpoint.Direct(var url) -> context.route(url);
        case Endpoint.Ssh(var target, int port) -> new SshRoute(target, port);
        case Endpoint.ThisComputer _ -> KurahiHome.route(homeFinder(endpoint).orElseThrow().find());
      };
    } catch (IOException | IllegalArgumentException e) {
      throw new ConnectFailureException(Errors.message(e));
    }
  }

  /** A token from a machine's own file goes only to that machine, never to another endpoint. */
  private String token(Endpoint endpoint) throws IOException {
    String given = context.token();
    Optional<GatewayHome.Finder> home = homeFinder(endpoint);
    return given.isEmpty() && home.isPresent() ? KurahiHome.token(home.get().find()) : given;
  }
}
