package wakeline.demo;

import com.fasterxml.jackson.databind.JsonNode;

/** One JSON-RPC call: who made it, and its parameters, read as loosely as Hermes reads them. */
record RpcCall(Peer peer, JsonNode params) {
  String text(String name) {
    return params.path(name).asText("");
  }

  boolean flag(String name) {
    return DemoJson.isTruthy(params.path(name));
  }
}
