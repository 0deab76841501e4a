package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;

/** A question from the gateway that a turn is waiting on. The first answer settles it. */
record ServerRequest(String id, String method, ObjectNode params, Consumer<JsonNode> onResult) {
  ObjectNode listing() {
    return object("id", id, "method", method, "params", params);
  }
}
