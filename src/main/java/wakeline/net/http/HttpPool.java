package wakeline.net.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * Keeps connections for later requests, each with the open route that it runs through. A route is
 * used again only while its connection lives, so a tunnel or a discovered port is never trusted
 * after its server has gone. Any thread may use the pool.
 */
public final class HttpPool implements AutoCloseable {
  private static final int MAX_IDLE_CONNECTIONS = 4;

  private final Duration idleTimeout;

  // This object's monitor guards the next three fields.
  private final List<Lease> idle = new ArrayList<>();
  private final Set<Lease> leased = new HashSet<>();
  private boolean closed;

  public HttpPool(Duration idleTimeout) {
    this.idleTimeout = idleTimeout;
  }

  /** Returns a route for one caller's use, and opens it if none is kept. It blocks. */
  public Lease lease(Route route) throws ConnectFailureException {
    for (Optional<Lease> kept = takeIdle(route); kept.isPresent(); kept = takeIdle(route)) {
      if (kept.get().slot.peek().filter(HttpConnection::isReusable).isPresent()) {
        return kept.get();
      }
      kept.get().slot.close();
      kept.get().close();
    }
    return register(new Lease(route, route.open(), new ConnectionSlot()));
  }

  /**
   * Gives up every connection made so far, since a sleep or a change of network may have killed it.
   * A response that is arriving is left to finish. This does not block.
   */
  public synchronized void clear() {
    leased.forEach(lease -> lease.slot.close());
    List.copyOf(idle).forEach(this::evict);
  }

  /** Clears the pool. Later requests still work, and their connections are not kept. */
  @Override
  public synchronized void close() {
    closed = true;
    clear();
  }

  private synchronized Optional<Lease> takeIdle(Route route) {
    Optional<Lease> newest =
        idle.reversed().stream().filter(lease -> lease.route.equals(route)).findFirst();
    newest.ifPresent(idle::remove);
    // Each use gets a lease of its own, so that the timer of an earlier one cannot evict it.
    return newest.map(lease -> register(new Lease(route, lease.openRoute, lease.slot)));
  }

  private synchronized Lease register(Lease lease) {
    leased.add(lease);
    return lease;
  }

  private synchronized void release(Lease lease) {
    leased.remove(lease);
    idle.add(lease);
    if (closed || lease.slot.peek().isEmpty()) {
      evict(lease);
      return;
    }
    if (idle.size() > MAX_IDLE_CONNECTIONS) {
      evict(idle.getFirst());
    }
    CompletableFuture.delayedExecutor(idleTimeout.toMillis(), MILLISECONDS)
        .execute(() -> evict(lease));
  }

  private synchronized void evict(Lease lease) {
    if (idle.remove(lease)) {
      lease.slot.close();
      lease.openRoute.close();
    }
  }

  /** Gives one caller the use of an open route. Closing it returns the route to the pool. */
  public final class Lease implements AutoCloseable {
    private final Route route;
    private final OpenRoute openRoute;
    private final ConnectionSlot slot;

    private Lease(Route route, OpenRoute openRoute, ConnectionSlot slot) {
      this.route = route;
      this.openRoute = openRoute;
      this.slot = slot;
    }

    /** Returns a client whose requests fail when nothing has moved for the timeout. */
    public GatewayHttp http(Duration timeout, TransferListener listener) {
      return new GatewayHttp(openRoute, timeout, slot, listener, Map.of());
    }

    @Override
    public void close() {
      release(this);
    }
  }
}
