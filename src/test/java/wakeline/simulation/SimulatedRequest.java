package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import wakeline.hermes.rest.RestReader;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;
import wakeline.simulation.gateway.SimulatedGateway;

/** One GET on a connection of its own, which fails when its bytes have stopped for a while. */
final class SimulatedRequest implements Cancellable {
  private static final Duration SILENCE_TIMEOUT = Duration.ofSeconds(20);

  private final Pipe pipe;
  private final Loop app;
  private final LongConsumer onBytes;
  private final Consumer<CallResult<JsonNode>> done;
  private final Cancellable timeout;
  private boolean over;

  SimulatedRequest(
      FakeLoop time,
      Duration latency,
      Loop app,
      LongConsumer onBytes,
      Consumer<CallResult<JsonNode>> done) {
    this.pipe = new Pipe(time, latency);
    this.app = app;
    this.onBytes = onBytes;
    this.done = done;
    this.timeout = app.schedule(SILENCE_TIMEOUT, this::fail);
  }

  void send(SimulatedGateway gateway, String path) {
    pipe.put(
        () -> {
          if (gateway.isUp()) {
            gateway.process().loop().execute(() -> answer(gateway.get(path)));
          } else {
            pipe.put(this::fail);
          }
        });
  }

  private void answer(Optional<JsonNode> body) {
    pipe.put(
        () ->
            finish(
                body.isPresent()
                    ? new CallResult.Ok<>(body.get())
                    : new CallResult.Rejected<>(RestReader.CHAT_NOT_FOUND, "Session not found")));
  }

  boolean isOver() {
    return over;
  }

  void cut() {
    pipe.cut();
  }

  void fail() {
    finish(new CallResult.Failed<>("The connection was lost."));
  }

  @Override
  public void cancel() {
    over = true;
    timeout.cancel();
  }

  private void finish(CallResult<JsonNode> result) {
    app.execute(
        () -> {
          if (!over) {
            cancel();
            if (result instanceof CallResult.Ok(JsonNode body)) {
              onBytes.accept(body.toString().length());
            }
            done.accept(result);
          }
        });
  }
}
