package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;

/** Tracks the calls that wait for a reply on the current socket. Each ends exactly once. */
final class PendingCalls {
  private static final Duration CALL_TIMEOUT = Duration.ofMinutes(2);
  private static final ConnectFailure UNANSWERED =
      ConnectFailure.network("The gateway did not answer within 2 minutes.");

  private record Call(
      Consumer<CallResult<JsonNode>> callback, Cancellable slowTimer, Cancellable timeoutTimer) {}

  private final Loop loop;
  private final Map<Long, Call> calls = new LinkedHashMap<>();

  PendingCalls(Loop loop) {
    this.loop = loop;
  }

  void add(long id, Duration slowAfter, Runnable onSlow, Consumer<CallResult<JsonNode>> callback) {
    calls.put(
        id,
        new Call(
            callback,
            loop.schedule(slowAfter, onSlow),
            loop.schedule(
                CALL_TIMEOUT, () -> complete(id, new CallResult.MayHaveArrived<>(UNANSWERED)))));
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
