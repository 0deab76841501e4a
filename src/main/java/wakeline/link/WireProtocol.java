package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;

/** A product's framing, as far as the link needs it. It is stateless; any thread may call it. */
public interface WireProtocol {

  /** Never throws: what cannot be read is {@link Malformed}. */
  Inbound decode(String frame);

  String call(long id, String method, JsonNode params);

  /** A ping whose answer, even an error, decodes as a {@link Pong} with this number. */
  String ping(long number);

  /** A frame from the gateway. */
  sealed interface Inbound {}

  /** The gateway's greeting. Only one that announces a heartbeat is sent {@link #ping}. */
  record Greeting(boolean heartbeat, JsonNode payload) implements Inbound {}

  /** The answer to a ping. */
  record Pong(long number) implements Inbound {}

  /** The answer to a call. */
  record Reply(long id, CallResult<JsonNode> result) implements Inbound {}

  /** An event or a request, for the layers above. */
  record Push(JsonNode frame) implements Inbound {}

  /** Not a frame of this protocol. The reason never quotes it. */
  record Malformed(String reason) implements Inbound {}
}
