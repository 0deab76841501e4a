package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * What the gateway answered to one request.
 *
 * @param json the missing node if the body is not JSON
 * @param date the server's clock, in whole seconds
 * @param refusal the answer in words, unless it is a success
 */
public record RestAnswer(
    int status, JsonNode json, Optional<Instant> date, Optional<ConnectFailure> refusal) {

  /** The JSON of a success. */
  public JsonNode orThrow() throws ConnectFailureException {
    if (refusal.isPresent()) {
      throw new ConnectFailureException(refusal.get());
    }
    return json;
  }
}
