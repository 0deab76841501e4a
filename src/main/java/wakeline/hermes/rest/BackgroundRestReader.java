package wakeline.hermes.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailureException;

/** Runs each read on a background thread, which a cancellation interrupts. */
public record BackgroundRestReader(HermesRest rest, Executor background, Executor loop)
    implements RestReader {

  @Override
  public Cancellable get(
      String route, LongConsumer onBytes, Consumer<CallResult<JsonNode>> callback) {
    var cancelled = new AtomicBoolean();
    Executor unlessCancelled =
        action ->
            loop.execute(
                () -> {
                  if (!cancelled.get()) {
                    action.run();
                  }
                });
    LongConsumer progress = bytes -> unlessCancelled.execute(() -> onBytes.accept(bytes));
    Consumer<CallResult<JsonNode>> report =
        result -> unlessCancelled.execute(() -> callback.accept(result));
    FutureTask<Void> task = BlockingExecutor.interruptible(() -> read(route, progress, report));
    background.execute(task);
    return () -> {
      cancelled.set(true);
      task.cancel(true);
    };
  }

  /** Reports even if the read throws, or every later transfer would wait behind this one. */
  private void read(String route, LongConsumer onBytes, Consumer<CallResult<JsonNode>> report) {
    CallResult<JsonNode> result =
        new CallResult.Failed<>("Wakeline failed while reading the gateway's answer.");
    try {
      result = request(route, onBytes);
    } finally {
      report.accept(result);
    }
  }

  private CallResult<JsonNode> request(String route, LongConsumer onBytes) {
    try {
      RestResponse response =
          rest.request("GET", route, null, (received, _) -> onBytes.accept(received));
      // A proxy and a missing profile answer 404 too, and say nothing about the chat.
      String detail = Json.text(response.json(), "detail");
      return response.status() == CHAT_NOT_FOUND && detail.equals("Session not found")
          ? new CallResult.Rejected<>(CHAT_NOT_FOUND, detail)
          : new CallResult.Ok<>(response.orThrow());
    } catch (ConnectFailureException e) {
      return new CallResult.Failed<>(e.getMessage());
    }
  }
}
