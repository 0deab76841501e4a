package wakeline.hermes.discovery;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * Finds and keeps the one backend that every dial and request shares. The search runs in the
 * background, so a dial that gives up does not end it, and the next dial waits for the same search.
 */
final class BackendLocator implements Route, StandaloneFallback, AutoCloseable {
  /** Finds or starts a backend. It is interrupted only by {@link #close}. */
  interface Search {
    Backend run() throws ConnectFailureException, InterruptedException;

    /** Finds or starts any backend but the listener inside {@code hermes gateway}. */
    Backend standalone() throws ConnectFailureException, InterruptedException;
  }

  private record SearchAttempt(Cancellable task, CompletableFuture<Backend> found) {}

  private final Search search;
  private final RouteCredentials credentials = new RouteCredentials();

  // This object's monitor guards the next three fields.
  private @Nullable SearchAttempt current;
  private @Nullable String refusedCall;
  private boolean closed;

  BackendLocator(Search search) {
    this.search = search;
  }

  HermesEndpoint endpoint() {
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

  @Override
  public synchronized void close() {
    closed = true;
    if (current != null) {
      current.found().cancel(false);
      current.task().cancel();
      backend().ifPresent(Backend::close);
    }
  }

  static ConnectFailureException failure(String message) {
    return new ConnectFailureException(message);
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
      Backend backend = refusedCall().isPresent() ? standaloneOrAny() : search.run();
      if (!found.complete(backend)) {
        backend.close();
      }
    } catch (ConnectFailureException | InterruptedException | RuntimeException e) {
      found.completeExceptionally(e);
    }
  }

  /** With no standalone server, the gateway still serves health and settings. */
  private Backend standaloneOrAny() throws ConnectFailureException, InterruptedException {
    try {
      return search.standalone();
    } catch (ConnectFailureException none) {
      synchronized (this) {
        refusedCall = null;
      }
      return search.run();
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
