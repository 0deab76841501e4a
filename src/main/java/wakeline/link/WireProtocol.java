package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;

/** Encodes and decodes a product's frames for the link. It is stateless, for any thread. */
public interface WireProtocol {

  /** Returns {@link Malformed} for what cannot be read, and never throws. */
  Inbound decode(String frame);

  String call(long id, String method, JsonNode params);

  /** Encodes a ping whose reply, even an error, decodes as a {@link Pong} with this number. */
  String ping(long number);

  /** Returns whether the call is a poll, whose loss costs nothing. */
  default boolean isPoll(String method) {
    return false;
  }

  sealed interface Inbound {}

  /** The gateway is ready. It is sent {@link #ping} only if it announces a heartbeat. */
  record Greeting(boolean heartbeat, JsonNode payload) implements Inbound {}

  record Pong(long number) implements Inbound {}

  record Reply(long id, CallResult<JsonNode> result) implements Inbound {}

  /** The gateway sent an event or a request, which the layers above handle. */
  record Push(JsonNode frame) implements Inbound {}

  /** The text is not a frame of this protocol. The reason never quotes it. */
  record Malformed(String reason) implements Inbound {}
}
