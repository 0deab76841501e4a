package wakeline.hermes.discovery;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * Finds and keeps the one backend that every dial and request shares. The search runs in the
 * background, so a dial that gives up does not end it, and the next dial waits for the same search.
 */
public final class BackendLocator implements Route, StandaloneFallback, AutoCloseable {

  private record SearchAttempt(Cancellable task, CompletableFuture<Backend> found) {}

  private final InstalledHermes.Finder installFinder;
  private final GatewayFinder gatewayFinder;
  private final RouteCredentials credentials = new RouteCredentials();

  // This object's monitor guards the next three fields.
  private @Nullable SearchAttempt current;
  private @Nullable String refusedCall;
  private boolean closed;

  BackendLocator(InstalledHermes.Finder installFinder, GatewayHome.Finder homeFinder) {
    this.installFinder = installFinder;
    this.gatewayFinder = new GatewayFinder(homeFinder);
  }

  /**
   * Creates a locator for another machine's running gateway, or else its dashboard. It starts
   * nothing there but a gateway that exited for lack of clients. An empty profile means the default
   * one.
   */
  public static BackendLocator remote(Host host, String profile, int dashboardPort) {
    return new BackendLocator(
        () -> RemoteInstall.find(host, profile, dashboardPort),
        () -> ProfileHomes.remote(host, profile));
  }

  /** The endpoint finds the backend on each dial and request, so the link recovers by itself. */
  public HermesEndpoint endpoint() {
    return new HermesEndpoint(this, credentials);
  }

  @Override
  public OpenRoute open() throws ConnectFailureException {
    try {
      Optional<Backend.AuthorizedRoute> route = openBackend();
      if (route.isEmpty()) {
        route = openBackend();
      }
      return credentials.register(
          route.orElseThrow(() -> new ConnectFailureException("Hermes stopped answering.")));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectFailureException("Hermes is still starting.");
    }
  }

  @Override
  public boolean useStandalone(String call) {
    synchronized (this) {
      // Any other backend is a standalone server already, and may be in mid-turn.
      if (current == null || !(backend().orElse(null) instanceof TicketedGateway)) {
        return false;
      }
      forget(current);
      refusedCall = call;
    }
    try {
      open().close();
      return refusedCall().isPresent();
    } catch (ConnectFailureException none) {
      return false;
    }
  }

  @Override
  public synchronized Optional<String> refusedCall() {
    return Optional.ofNullable(refusedCall);
  }

  /** Returns the backend that was last found, unless a search is under way or has failed. */
  synchronized Optional<Backend> backend() {
    return current != null && current.found().state() == CompletableFuture.State.SUCCESS
        ? Optional.of(current.found().resultNow())
        : Optional.empty();
  }

  /** Ends what was started here, without waiting for it. What was only found is left running. */
  @Override
  public synchronized void close() {
    closed = true;
    if (current != null) {
      current.found().cancel(false);
      current.task().cancel();
      backend().ifPresent(Backend::close);
    }
  }

  private Optional<Backend.AuthorizedRoute> openBackend()
      throws ConnectFailureException, InterruptedException {
    SearchAttempt attempt = currentOrSearch();
    try {
      Optional<Backend.AuthorizedRoute> route = attempt.found().get().open();
      if (route.isEmpty()) {
        forget(attempt);
      }
      return route;
    } catch (CancellationException e) {
      throw closedFailure();
    } catch (ExecutionException e) {
      // The search is forgotten only here, so that a failure between two dials is still reported.
      forget(attempt);
      if (e.getCause() instanceof ConnectFailureException known) {
        throw new ConnectFailureException(known.failure());
      }
      throw new IllegalStateException("The search for Hermes broke", e);
    }
  }

  private synchronized SearchAttempt currentOrSearch() throws ConnectFailureException {
    if (closed) {
      throw closedFailure();
    }
    if (current == null) {
      var found = new CompletableFuture<Backend>();
      current = new SearchAttempt(BlockingExecutor.start("attach", () -> search(found)), found);
    }
    return current;
  }

  private void search(CompletableFuture<Backend> found) {
    try {
      Backend backend = refusedCall().isPresent() ? standaloneOrAny() : findAny();
      if (!found.complete(backend)) {
        backend.close();
      }
    } catch (ConnectFailureException | InterruptedException | RuntimeException e) {
      found.completeExceptionally(e);
    }
  }

  private Backend findAny() throws ConnectFailureException, InterruptedException {
    Optional<Backend> gateway = gatewayFinder.findAgain();
    if (gateway.isPresent()) {
      return gateway.get();
    }
    InstalledHermes install = installFinder.find();
    Optional<HermesProgram> program = install.program();
    gateway = program.isPresent() ? gatewayFinder.find(program.get()) : Optional.empty();
    return gateway.isPresent() ? gateway.get() : install.standalone();
  }

  /** With no standalone server, the gateway still serves health and settings. */
  private Backend standaloneOrAny() throws ConnectFailureException, InterruptedException {
    try {
      return installFinder.find().standalone();
    } catch (ConnectFailureException none) {
      synchronized (this) {
        refusedCall = null;
      }
      return findAny();
    }
  }

  private synchronized void forget(SearchAttempt attempt) {
    if (attempt.equals(current)) {
      backend().ifPresent(Backend::close);
      current = null;
    }
  }

  private static ConnectFailureException closedFailure() {
    return new ConnectFailureException("The connection is closed.");
  }
}
