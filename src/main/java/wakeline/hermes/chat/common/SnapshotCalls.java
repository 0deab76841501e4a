package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * Makes the calls whose answer can hold a chat's whole history, and finds out which chat is too
 * long.
 *
 * <p>An oversized frame ends the socket and fails every pending call, so it does not show whose
 * answer it was. After the first one these calls go one at a time, and only a call that went alone
 * is reported as too large.
 */
final class SnapshotCalls {
  static final Set<String> METHODS = Set.of("session.resume", "session.activate");

  private record Call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {}

  private final JsonRpcGatewayClient link;

  /** The first of these is pending, and the others wait for its answer. */
  private final Deque<Call> queue = new ArrayDeque<>();

  private boolean oneAtATime;

  SnapshotCalls(JsonRpcGatewayClient link) {
    this.link = link;
  }

  void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    if (!oneAtATime) {
      link.call(method, params, result -> callback.accept(withoutBlame(result)));
      return;
    }
    queue.add(new Call(method, params, callback));
    if (queue.size() == 1) {
      sendFirst();
    }
  }

  private CallResult<JsonNode> withoutBlame(CallResult<JsonNode> result) {
    if (result instanceof CallResult.MayHaveArrived(ConnectFailure failure)
        && failure.kind() == ConnectFailure.Kind.TOO_LARGE) {
      oneAtATime = true;
      return new CallResult.MayHaveArrived<>(ConnectFailure.network(failure.message()));
    }
    return result;
  }

  private void sendFirst() {
    Call call = queue.getFirst();
    link.call(call.method(), call.params(), this::onResult);
  }

  private void onResult(CallResult<JsonNode> result) {
    Call answered = queue.removeFirst();
    List<Call> unsent = List.of();
    if (result instanceof CallResult.MayHaveArrived || result instanceof CallResult.NeverSent) {
      // The calls that wait were meant for this socket, and must not reach the next one.
      unsent = List.copyOf(queue);
      queue.clear();
    } else if (!queue.isEmpty()) {
      sendFirst();
    }
    answered.callback().accept(result);
    unsent.forEach(call -> call.callback().accept(new CallResult.NeverSent<>()));
  }
}
