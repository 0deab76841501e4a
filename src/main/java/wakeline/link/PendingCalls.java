package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;

/**
 * Tracks the calls that wait for a reply on the current socket. Each ends exactly once. None times
 * out while a large frame is moving, since it may be that frame or be waiting behind it.
 */
final class PendingCalls {
  private static final Duration CALL_TIMEOUT = Duration.ofMinutes(2);
  private static final ConnectFailure UNANSWERED =
      ConnectFailure.network("The gateway did not answer within 2 minutes.");

  private static final class Call {
    final Consumer<CallResult<JsonNode>> callback;
    final Instant sentAt;
    final Cancellable slowTimer;
    Cancellable timeoutTimer = Cancellable.NONE;

    Call(Consumer<CallResult<JsonNode>> callback, Instant sentAt, Cancellable slowTimer) {
      this.callback = callback;
      this.sentAt = sentAt;
      this.slowTimer = slowTimer;
    }
  }

  private final Loop loop;
  private final Map<Long, Call> calls = new LinkedHashMap<>();
  private Duration lastProgressAt = Duration.ZERO;

  PendingCalls(Loop loop) {
    this.loop = loop;
  }

  void add(long id, Duration slowAfter, Runnable onSlow, Consumer<CallResult<JsonNode>> callback) {
    var call = new Call(callback, loop.wall(), loop.schedule(slowAfter, onSlow));
    calls.put(id, call);
    call.timeoutTimer = loop.schedule(CALL_TIMEOUT, () -> checkTimeout(id, call));
  }

  void onTransferProgress() {
    lastProgressAt = loop.elapsed();
  }

  private void checkTimeout(long id, Call call) {
    Duration remaining = lastProgressAt.plus(CALL_TIMEOUT).minus(loop.elapsed());
    if (remaining.isPositive()) {
      call.timeoutTimer = loop.schedule(remaining, () -> checkTimeout(id, call));
    } else {
      complete(id, new CallResult.MayHaveArrived<>(UNANSWERED));
    }
  }

  Optional<Instant> sentAt(long id) {
    return Optional.ofNullable(calls.get(id)).map(call -> call.sentAt);
  }

  void complete(long id, CallResult<JsonNode> result) {
    Call call = calls.remove(id);
    if (call != null) {
      call.slowTimer.cancel();
      call.timeoutTimer.cancel();
      call.callback.accept(result);
    }
  }

  void failAll(ConnectFailure failure) {
    for (long id : List.copyOf(calls.keySet())) {
      complete(id, new CallResult.MayHaveArrived<>(failure));
    }
  }
}
