package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import wakeline.io.UserFacingException;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.link.LinkStatus.State;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;

/** Makes calls on the link for a caller whose thread may block. */
public final class KurahiClient {
  /** Kurahi restarts after two seconds, and takes five at most to let its clients go. */
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** This allows for Kurahi's start and for the link's backoff. */
  private static final Duration START_TIMEOUT = Duration.ofMinutes(1);

  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final Duration timeout;
  private final Duration startTimeout;

  public KurahiClient(Loop loop, JsonRpcGatewayClient link) {
    this(loop, link, TIMEOUT, START_TIMEOUT);
  }

  public KurahiClient(
      Loop loop, JsonRpcGatewayClient link, Duration timeout, Duration startTimeout) {
    this.loop = loop;
    this.link = link;
    this.timeout = timeout;
    this.startTimeout = startTimeout;
  }

  /** Calls a method that changes nothing, and so may be asked again if a restart cuts it off. */
  public JsonNode read(String method, JsonNode params) throws IOException {
    long socket = socket();
    CallResult<JsonNode> result = call(method, params);
    if (!isAnswer(result) && link.status().get().generation() != socket) {
      awaitReconnect(socket);
      result = call(method, params);
    }
    return payload(result);
  }

  /**
   * Calls a method that makes the gateway restart, only once, and waits until the link is back.
   *
   * @throws IOException if the call was refused, or its response was lost
   */
  public void callAndAwaitRestart(String method, JsonNode params) throws IOException {
    long socket = socket();
    CallResult<JsonNode> result = call(method, params);
    boolean mayRestart =
        result instanceof CallResult.Ok || result instanceof CallResult.MayHaveArrived;
    if (mayRestart && await(status -> status.generation() != socket, timeout)) {
      awaitReconnect(socket);
    }
    var _ = payload(result);
  }

  /**
   * Returns the socket's generation. It waits only for a first dial, and fails at once otherwise.
   */
  private long socket() throws IOException {
    await(status -> status.state() != State.CONNECTING, START_TIMEOUT);
    LinkStatus status = link.status().get();
    if (status.generation() == 0) {
      ConnectFailure failure = status.failure();
      throw new UserFacingException(
          failure == null ? "The connection is down." : failure.message());
    }
    return status.generation();
  }

  private void awaitReconnect(long oldSocket) throws IOException {
    await(
        status -> status.generation() > oldSocket || status.state() == State.REFUSED, startTimeout);
  }

  private CallResult<JsonNode> call(String method, JsonNode params) throws IOException {
    var result = new CompletableFuture<CallResult<JsonNode>>();
    // The result is posted again, so that the status shows a teardown by the time the caller reads
    // it.
    loop.execute(() -> link.call(method, params, it -> loop.execute(() -> result.complete(it))));
    String silence = "Kurahi did not answer within " + Durations.format(timeout) + ".";
    return within(timeout, result)
        .orElse(new CallResult.MayHaveArrived<>(ConnectFailure.network(silence)));
  }

  private static boolean isAnswer(CallResult<JsonNode> result) {
    return result instanceof CallResult.Ok || result instanceof CallResult.Rejected;
  }

  private static JsonNode payload(CallResult<JsonNode> result) throws IOException {
    return switch (result) {
      case CallResult.Ok<JsonNode>(JsonNode payload) -> payload;
      case CallResult.Rejected<JsonNode> no ->
          throw new UserFacingException("Kurahi refused: " + no.message() + ".");
      case CallResult.Failed<JsonNode> failed -> throw new UserFacingException(failed.message());
      case CallResult.NeverSent<JsonNode> _ ->
          throw new UserFacingException("The connection is down.");
      case CallResult.MayHaveArrived<JsonNode>(ConnectFailure failure) ->
          throw new UserFacingException("Kurahi did not answer. " + failure.message());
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
      return Optional.of(BlockingExecutor.await(result, limit));
    } catch (TimeoutException e) {
      return Optional.empty();
    }
  }
}
