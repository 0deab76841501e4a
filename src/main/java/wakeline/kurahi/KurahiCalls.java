package wakeline.kurahi;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.link.LinkStatus.State;
import wakeline.link.Outcome;
import wakeline.link.Trouble;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;

/** The link, for a caller on a thread that may block. */
public final class KurahiCalls {
  /** Kurahi restarts after two seconds, and takes five at most to let its clients go. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** For a start, with the link's backoff on top. */
  private static final Duration START = Duration.ofMinutes(1);

  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final Duration patience;
  private final Duration start;

  public KurahiCalls(Loop loop, JsonRpcGatewayClient link) {
    this(loop, link, PATIENCE, START);
  }

  KurahiCalls(Loop loop, JsonRpcGatewayClient link, Duration patience, Duration start) {
    this.loop = loop;
    this.link = link;
    this.patience = patience;
    this.start = start;
  }

  /** Calls a method that changes nothing, and so may be asked again if a restart cuts it off. */
  JsonNode read(String method, JsonNode params) throws IOException {
    long socket = socket();
    Outcome<JsonNode> outcome = call(method, params);
    if (!isAnswer(outcome) && link.status().get().generation() != socket) {
      awaitReturn(socket);
      outcome = call(method, params);
    }
    return payload(outcome);
  }

  /**
   * Calls a method that makes the gateway restart, once and never again, and waits until the link
   * is back.
   *
   * @throws IOException if the call was refused, or its answer lost
   */
  void callAndOutwaitRestart(String method, JsonNode params) throws IOException {
    long socket = socket();
    Outcome<JsonNode> outcome = call(method, params);
    boolean mayRestart = outcome instanceof Outcome.Ok || outcome instanceof Outcome.MayHaveArrived;
    if (mayRestart && await(status -> status.generation() != socket, patience)) {
      awaitReturn(socket);
    }
    var _ = payload(outcome);
  }

  /** The current socket. Only a first dial is waited for: a link that is down says why at once. */
  private long socket() throws IOException {
    await(status -> status.state() != State.CONNECTING, START);
    LinkStatus status = link.status().get();
    if (status.generation() == 0) {
      Trouble trouble = status.trouble();
      throw new IOException(trouble == null ? "The link is down." : trouble.sentence());
    }
    return status.generation();
  }

  private void awaitReturn(long oldSocket) throws IOException {
    await(status -> status.generation() > oldSocket || status.state() == State.REFUSED, start);
  }

  private Outcome<JsonNode> call(String method, JsonNode params) throws IOException {
    var outcome = new CompletableFuture<Outcome<JsonNode>>();
    // Posted again, so that the status has caught up with a teardown when the caller looks.
    loop.execute(() -> link.call(method, params, it -> loop.execute(() -> outcome.complete(it))));
    String silence = "Kurahi did not answer within " + Durations.format(patience) + ".";
    return within(patience, outcome).orElse(new Outcome.MayHaveArrived<>(Trouble.network(silence)));
  }

  private static boolean isAnswer(Outcome<JsonNode> outcome) {
    return outcome instanceof Outcome.Ok || outcome instanceof Outcome.Rejected;
  }

  private static JsonNode payload(Outcome<JsonNode> outcome) throws IOException {
    return switch (outcome) {
      case Outcome.Ok<JsonNode>(JsonNode payload) -> payload;
      case Outcome.Rejected<JsonNode> no ->
          throw new IOException("Kurahi refused: " + no.message() + ".");
      case Outcome.NeverSent<JsonNode> _ -> throw new IOException("The link is down.");
      case Outcome.MayHaveArrived<JsonNode>(Trouble trouble) ->
          throw new IOException("No answer came. " + trouble.sentence());
    };
  }

  private boolean await(Predicate<LinkStatus> wanted, Duration limit) throws IOException {
    var reached = new CompletableFuture<LinkStatus>();
    Runnable check =
        () -> Optional.of(link.status().get()).filter(wanted).ifPresent(reached::complete);
    Cancellable watch = link.status().subscribe(_ -> check.run());
    try {
      check.run();
      return within(limit, reached).isPresent();
    } finally {
      watch.cancel();
    }
  }

  private static <T> Optional<T> within(Duration limit, CompletableFuture<T> result)
      throws IOException {
    try {
      return Optional.of(result.get(limit.toNanos(), NANOSECONDS));
    } catch (TimeoutException | ExecutionException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The call was abandoned.");
    }
  }
}
