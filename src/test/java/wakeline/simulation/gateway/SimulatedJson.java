package wakeline.simulation.gateway;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;

/** The simulated gateway's JSON, which shares no code with the client's. */
public final class SimulatedJson {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private SimulatedJson() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  static ObjectNode envelope() {
    return object().put("jsonrpc", "2.0");
  }

  static ObjectNode event(JsonNode params) {
    return envelope().put("method", "event").set("params", params);
  }

  public static JsonNode parse(String frame) {
    try {
      return MAPPER.readTree(frame);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
