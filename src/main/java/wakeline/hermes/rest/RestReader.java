package wakeline.hermes.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Reads Hermes's REST routes without blocking. Calls and callbacks are on the loop. */
@FunctionalInterface
public interface RestReader {
  /** A read is rejected with this code only if Hermes itself does not know the chat. */
  int CHAT_NOT_FOUND = 404;

  /**
   * Starts a GET. Once it is cancelled, neither callback is called.
   *
   * @param onBytes gets the number of bytes that have arrived so far
   */
  Cancellable get(String route, LongConsumer onBytes, Consumer<CallResult<JsonNode>> callback);
}
