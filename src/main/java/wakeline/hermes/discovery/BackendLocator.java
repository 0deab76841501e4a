package wakeline.hermes.discovery;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * The one backend that every dial and request shares. It is kept for as long as it is there, and
 * the search for the next runs on a thread of its own, so a dial that gives up takes nothing with
 * it and the following dial waits for the same search.
 */
final class BackendLocator implements Route, StandaloneFallback, AutoCloseable {
  /** Finds or starts a backend. It is interrupted only by {@link #close}. */
  interface Search {
    Backend run() throws ConnectFailureException, InterruptedException;

    /** The same, passing over the listener inside {@code hermes gateway}. */
    Backend standalone() throws ConnectFailureException, InterruptedException;
  }

  /** One search, and what came of it. */
  private record SearchAttempt(Thread searcher, CompletableFuture<Backend> found) {}

  private final Search search;
  private final RouteCredentials credentials = new RouteCredentials();

  // Guarded by this.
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
      Optional<Backend.AuthorizedRoute> openBackend = openBackend();
      if (openBackend.isEmpty()) {
        openBackend = openBackend();
      }
      return credentials.register(
          openBackend.orElseThrow(() -> failure("Hermes stopped answering.")));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("Hermes is still starting.");
    }
  }

  @Override
  public boolean useStandalone(String call) {
    synchronized (this) {
      // Another backend is a server that the user runs or that we do, and it may be in mid-turn.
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

  /** The backend that was last found, unless a search is under way or has failed. */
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
      current.searcher().interrupt();
      backend().ifPresent(Backend::close);
    }
  }

  static ConnectFailureException failure(String message) {
    return new ConnectFailureException(ConnectFailure.network(message));
  }

  private Optional<Backend.AuthorizedRoute> openBackend()
      throws ConnectFailureException, InterruptedException {
    SearchAttempt attempt = currentOrSearch();
    try {
      Optional<Backend.AuthorizedRoute> openBackend = attempt.found().get().open();
      if (openBackend.isEmpty()) {
        forget(attempt);
      }
      return openBackend;
    } catch (CancellationException e) {
      throw closedFailure();
    } catch (ExecutionException e) {
      // Forgotten only now, so that a failure which comes between two dials is still told.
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
      Thread.Builder searcher = Thread.ofPlatform().name("wakeline-attach").daemon();
      current = new SearchAttempt(searcher.start(() -> search(found)), found);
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
    return failure("The connection is closed.");
  }
}
