package wakeline.hermes.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.WireProtocol;

/** Hermes's JSON-RPC 2.0 framing, which every dialect shares. */
public final class HermesProtocol implements WireProtocol {

  private static final String PING = "ping-";
  private static final Set<String> POLLS =
      Set.of("session.list", "session.active_list", "session.events.since");

  @Override
  public Inbound decode(String text) {
    JsonNode frame = Json.parse(text);
    if (!frame.isObject()) {
      return new Malformed("it is not a JSON object nested under " + Json.MAX_DEPTH + " deep");
    }
    if (frame.path("method").isTextual()) {
      JsonNode params = frame.path("params");
      return Json.text(params, "type").equals("gateway.ready")
          ? new Greeting(params.at("/payload/heartbeat").booleanValue(), params.path("payload"))
          : new Push(frame);
    }
    JsonNode id = frame.path("id");
    if (!frame.has("result") && !frame.hasNonNull("error")) {
      return new Malformed("it is neither an event nor a reply");
    }
    if (id.asText().matches(PING + "\\d{1,18}")) {
      return new Pong(Long.parseLong(id.asText().substring(PING.length())));
    }
    if (!id.isIntegralNumber() || !id.canConvertToLong()) {
      return new Malformed("it answers no call of ours");
    }
    JsonNode error = frame.path("error");
    return new Reply(
        id.longValue(),
        frame.hasNonNull("error")
            ? new CallResult.Rejected<>(error.path("code").asInt(), ErrorReasons.message(error))
            : new CallResult.Ok<>(frame.path("result")));
  }

  @Override
  public String call(long id, String method, JsonNode params) {
    return envelope().put("id", id).put("method", method).set("params", params).toString();
  }

  @Override
  public String ping(long number) {
    ObjectNode ping = envelope().put("id", PING + number).put("method", "gateway.ping");
    return ping.set("params", Json.object()).toString();
  }

  @Override
  public boolean isPoll(String method) {
    return POLLS.contains(method);
  }

  /** Returns the parameters of a call that names a chat, by either of its ids. */
  public static ObjectNode session(String id) {
    return Json.object().put("session_id", id);
  }

  public static ObjectNode envelope() {
    return Json.object().put("jsonrpc", "2.0");
  }
}
