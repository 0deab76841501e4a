package wakeline.demo;

import com.fasterxml.jackson.databind.JsonNode;

/** One JSON-RPC call: who made it, and its parameters, read as loosely as Hermes reads them. */
record Call(Peer peer, JsonNode params) {
  String text(String name) {
    return params.path(name).asText("");
  }

  boolean flag(String name) {
    return Frames.isTruthy(params.path(name));
  }
}
