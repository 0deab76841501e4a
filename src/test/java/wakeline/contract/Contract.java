package wakeline.contract;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A group of tests on one topic. */
interface Contract {
  GatewayUnderTest gateway();

  /** The reply's error code, or 0 if the call succeeded. */
  default int errorCode(JsonNode reply) {
    return reply.at("/error/code").asInt();
  }

  /** The text at {@code pointer} in each element of an array. */
  default List<String> each(JsonNode array, String pointer) {
    return array.valueStream().map(element -> element.at(pointer).asText()).toList();
  }
}
