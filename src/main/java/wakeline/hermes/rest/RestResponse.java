package wakeline.hermes.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * The gateway's response to one request.
 *
 * @param json the missing node if the body is not JSON
 * @param date the server's clock, in whole seconds
 * @param failure the explanation for the user, unless the request succeeded
 */
public record RestResponse(
    int status, JsonNode json, Optional<Instant> date, Optional<ConnectFailure> failure) {

  /** Returns the JSON of a success. */
  public JsonNode orThrow() throws ConnectFailureException {
    if (failure.isPresent()) {
      throw new ConnectFailureException(failure.get());
    }
    return json;
  }
}
