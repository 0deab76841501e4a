package wakeline.link.features;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.Outcome;
import wakeline.link.Trouble;
import wakeline.link.features.FeatureReport.Row;
import wakeline.loop.Loop;
import wakeline.loop.ThreadLoop;

/** A link of the check's own. It opens no chat, so it takes no stream from another client. */
public final class FeatureSocket implements AutoCloseable {
  /** Listing models or skills can take a gateway many seconds the first time. */
  private static final Duration DEADLINE = Duration.ofMinutes(1);

  private static final Trouble SILENCE = Trouble.network("No answer came.");

  private final ThreadLoop loop = new ThreadLoop("wakeline-features");
  private final CompletableFuture<JsonNode> greeting = new CompletableFuture<>();
  private final JsonRpcGatewayClient link;

  /** Starts to dial. */
  public FeatureSocket(Function<Loop, JsonRpcGatewayClient> newLink) {
    link = newLink.apply(loop);
    link.listen(
        new JsonRpcGatewayClient.Listener() {
          @Override
          public void up(JsonNode said) {
            greeting.complete(said);
          }

          @Override
          public void pushed(JsonNode frame) {}

          @Override
          public void down() {}
        });
    loop.execute(link::start);
  }

  /** Waits until the link is up. */
  public JsonNode greeting() throws IOException {
    return await(greeting)
        .orElseThrow(() -> new IOException("The gateway stopped answering before the check."));
  }

  public Outcome<JsonNode> call(String method, JsonNode params) throws IOException {
    var outcome = new CompletableFuture<Outcome<JsonNode>>();
    loop.execute(() -> link.call(method, params, outcome::complete));
    return await(outcome).orElse(new Outcome.MayHaveArrived<>(SILENCE));
  }

  /** Makes the feature's call. What a refusal means is for the product to say. */
  public Row check(Feature feature, JsonNode params, Function<Outcome.Rejected<?>, Row> refused)
      throws IOException {
    return switch (call(feature.call(), params)) {
      case Outcome.Ok(JsonNode answer) -> feature.answered(answer);
      case Outcome.Rejected<?> refusal -> refused.apply(refusal);
      case Outcome.NeverSent<?> _ -> feature.failed("the connection was down");
      case Outcome.MayHaveArrived<?> _ -> feature.failed("no answer came");
    };
  }

  private static <T> Optional<T> await(CompletableFuture<T> result) throws IOException {
    try {
      return Optional.of(result.get(DEADLINE.toSeconds(), TimeUnit.SECONDS));
    } catch (TimeoutException | ExecutionException _) {
      return Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The check was abandoned.");
    }
  }

  @Override
  public void close() {
    loop.execute(link::stop);
    loop.close();
  }
}
