package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** The calls written to the current socket and not yet answered. Each ends exactly once. */
final class PendingCalls {
  private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(2);
  private static final Trouble UNANSWERED =
      Trouble.network("The gateway did not answer within 2 minutes.");

  private record Call(Consumer<Outcome<JsonNode>> done, Cancellable slow, Cancellable giveUp) {}

  private final Loop loop;
  private final Map<Long, Call> calls = new LinkedHashMap<>();

  PendingCalls(Loop loop) {
    this.loop = loop;
  }

  void add(long id, Duration slowAfter, Runnable whenSlow, Consumer<Outcome<JsonNode>> done) {
    calls.put(
        id,
        new Call(
            done,
            loop.schedule(slowAfter, whenSlow),
            loop.schedule(GIVE_UP_AFTER, () -> end(id, new Outcome.MayHaveArrived<>(UNANSWERED)))));
  }

  void end(long id, Outcome<JsonNode> outcome) {
    Call call = calls.remove(id);
    if (call != null) {
      call.slow.cancel();
      call.giveUp.cancel();
      call.done.accept(outcome);
    }
  }

  void failAll(Trouble trouble) {
    for (long id : List.copyOf(calls.keySet())) {
      end(id, new Outcome.MayHaveArrived<>(trouble));
    }
  }
}
