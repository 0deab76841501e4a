package wakeline.gateway;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.SshHost;
import wakeline.io.UserFacingException;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.RacingDialer;
import wakeline.link.WireProtocol;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.TestStep;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;

/**
 * The client side of one gateway: its endpoints, joined to their routes and secrets. This class
 * dials all the endpoints at once, and a product's subclass supplies the rest.
 */
public abstract class Gateway implements AutoCloseable {
  protected final GatewayContext context;
  private final WireProtocol protocol;
  private final List<Runnable> cleanups = new CopyOnWriteArrayList<>();
  private volatile IntSupplier indexInUse = () -> 0;
  private @Nullable GatewayHome home;

  protected Gateway(GatewayContext context, WireProtocol protocol) {
    this.context = context;
    this.protocol = protocol;
  }

  /** Returns the route to one endpoint, without its credentials. Opening the route blocks. */
  public abstract Route route(Endpoint endpoint);

  /** Tests one endpoint step by step, which blocks, and returns whether every step passed. */
  public abstract boolean test(Endpoint endpoint, Consumer<TestStep> listener);

  /** Tries each read-only call that Wakeline relies on, which blocks. */
  public abstract FeatureReport checkFeatures() throws IOException;

  /** Returns the services for a command, which opens no lasting link. */
  public abstract GatewayServices services();

  /** Returns the services that use the link. Call it before the link is started. */
  public abstract LinkedServices services(GatewayLink link);

  /** Returns the password and browser sign-in, if the product has one. */
  public Optional<SignInService> signInService() {
    return Optional.empty();
  }

  /**
   * Asks one endpoint how it wants the user to sign in, which blocks and sends no secret.
   *
   * @return the methods, the likeliest first, or none if Wakeline can find a token by itself
   */
  public List<SecuritySettings.SignIn> signInMethods(Endpoint endpoint)
      throws ConnectFailureException {
    return endpoint instanceof Endpoint.Direct ? List.of(SecuritySettings.SignIn.TOKEN) : List.of();
  }

  /** Applies {@link Remedy#START_SERVER}, and blocks until the server answers. */
  public void startServer(Endpoint.Ssh endpoint) throws IOException {
    throw new UserFacingException("Wakeline cannot start this kind of gateway.");
  }

  /** Returns the dialer of one endpoint, and never blocks. */
  protected abstract Dialer dialer(Endpoint endpoint);

  /** Finds the home of the connection's profile on a machine, which blocks. */
  protected abstract GatewayHome findHome(Host host) throws IOException;

  public final SavedConnection saved() {
    return context.saved();
  }

  /** Returns a link that has not been started. */
  public final JsonRpcGatewayClient newLink(Loop loop) {
    var dialer =
        new RacingDialer(saved().endpoints().stream().map(this::dialer).toList(), protocol);
    indexInUse = dialer::indexInUse;
    return new JsonRpcGatewayClient(
        loop, dialer, protocol, saved().timing(), () -> ThreadLocalRandom.current().nextDouble());
  }

  /** Returns the way to the gateway's own files, unless every endpoint is a URL. */
  public final Optional<GatewayHome.Finder> homeFinder() {
    return saved().endpoints().stream()
        .flatMap(endpoint -> homeFinder(endpoint).stream())
        .findFirst()
        .map(finder -> () -> findOnce(finder));
  }

  /** Returns the way to the files on the machine that this endpoint leads to. */
  protected final Optional<GatewayHome.Finder> homeFinder(Endpoint endpoint) {
    return switch (endpoint) {
      case Endpoint.Direct _ -> Optional.empty();
      case Endpoint.Ssh ssh -> Optional.of(() -> findHome(new SshHost(ssh.target())));
      case Endpoint.ThisComputer _ -> Optional.of(this::localHome);
    };
  }

  /** Returns the endpoint that the newest link last came up on, or else the first. */
  protected final Endpoint endpointInUse() {
    return saved().endpoints().get(indexInUse.getAsInt());
  }

  protected final void onClose(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  @Override
  public final void close() {
    cleanups.forEach(Runnable::run);
  }

  private GatewayHome localHome() throws IOException {
    return context.home().isPresent()
        ? context.home().get()
        : findHome(context.environment().localHost());
  }

  private synchronized GatewayHome findOnce(GatewayHome.Finder finder) throws IOException {
    if (home == null) {
      home = finder.find();
    }
    return home;
  }
}
