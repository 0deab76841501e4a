package wakeline.demo.chat;

import com.fasterxml.jackson.databind.JsonNode;
import wakeline.demo.wire.DemoJson;

/** Holds one JSON-RPC call, and reads its parameters as loosely as Hermes does. */
record RpcCall(Peer peer, JsonNode params) {
  String text(String name) {
    return params.path(name).asText("");
  }

  boolean flag(String name) {
    return DemoJson.isTruthy(params.path(name));
  }
}
