package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A simulated gateway's refusal of a call.
 *
 * @param reason the error's {@code data.reason}, or empty
 * @param fields the parameters that the canonical listener found unknown or missing
 */
record SimulatedError(int code, String message, String reason, List<String> fields) {
  static final SimulatedError NOT_JSON = new SimulatedError(-32700, "parse error");

  SimulatedError(int code, String message) {
    this(code, message, "", List.of());
  }

  static SimulatedError unknownMethod(String method) {
    return new SimulatedError(-32601, "unknown method: " + method);
  }

  /** The reply to a call, whose result is either JSON or an error. */
  static ObjectNode replyTo(JsonNode call, Object result) {
    ObjectNode reply = SimulatedJson.envelope().set("id", call.get("id"));
    if (!(result instanceof SimulatedError(int code, String message, String reason, var fields))) {
      return reply.set("result", (JsonNode) result);
    }
    ObjectNode error = reply.putObject("error").put("code", code).put("message", message);
    if (!reason.isEmpty()) {
      error.putObject("data").put("reason", reason);
    }
    fields.forEach(field -> error.withArray("/data/fields").add(field));
    return reply;
  }
}
