package wakeline.link.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import wakeline.io.UserFacingException;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.diagnosis.FeatureReport.Row;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Loop;
import wakeline.loop.ThreadLoop;
import wakeline.net.ConnectFailure;

/** Makes the check's calls on a link of its own. It opens no chat, so no client loses a stream. */
public final class FeatureSocket implements AutoCloseable {
  /** Listing models or skills can take a gateway many seconds the first time. */
  private static final Duration CALL_TIMEOUT = Duration.ofMinutes(1);

  private static final ConnectFailure NO_ANSWER = ConnectFailure.network("No answer came.");

  /** A command runs the check without a core loop, so the link has a loop of its own. */
  private final ThreadLoop loop = new ThreadLoop("wakeline-features");

  private final CompletableFuture<JsonNode> greeting = new CompletableFuture<>();
  private final JsonRpcGatewayClient link;

  /** Starts to dial. */
  public FeatureSocket(Function<Loop, JsonRpcGatewayClient> newLink) {
    link = newLink.apply(loop);
    link.addListener(
        new JsonRpcGatewayClient.Listener() {
          @Override
          public void onConnected(JsonNode payload) {
            greeting.complete(payload);
          }

          @Override
          public void onPush(JsonNode frame) {}

          @Override
          public void onDisconnected() {}
        });
    loop.execute(link::start);
  }

  /** Waits until the link is up. */
  public JsonNode greeting() throws IOException {
    return await(greeting)
        .orElseThrow(
            () -> new UserFacingException("The gateway stopped answering before the check."));
  }

  CallResult<JsonNode> call(String method, JsonNode params) throws IOException {
    var result = new CompletableFuture<CallResult<JsonNode>>();
    loop.execute(() -> link.call(method, params, result::complete));
    return await(result).orElse(new CallResult.MayHaveArrived<>(NO_ANSWER));
  }

  /** Makes the feature's call. The product decides what a refusal means. */
  public Row check(Feature feature, JsonNode params, Function<CallResult.Rejected<?>, Row> refused)
      throws IOException {
    return switch (call(feature.call(), params)) {
      case CallResult.Ok(JsonNode answer) -> feature.evaluate(answer);
      case CallResult.Rejected<?> refusal -> refused.apply(refusal);
      case CallResult.Failed<?> _ -> feature.failed("it could not be tried");
      case CallResult.NeverSent<?> _ -> feature.failed("the connection was down");
      case CallResult.MayHaveArrived<?> _ -> feature.failed("no answer came");
    };
  }

  private static <T> Optional<T> await(CompletableFuture<T> result) throws IOException {
    try {
      return Optional.of(BlockingExecutor.await(result, CALL_TIMEOUT));
    } catch (TimeoutException _) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    loop.execute(link::stop);
    loop.close();
  }
}
