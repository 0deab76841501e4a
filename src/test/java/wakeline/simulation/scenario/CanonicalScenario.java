package wakeline.simulation.scenario;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import wakeline.simulation.gateway.CanonicalProcess;
import wakeline.simulation.gateway.CanonicalSession;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** A scenario on the listener inside {@code hermes gateway}. */
abstract class CanonicalScenario extends ChatScenario {

  CanonicalProcess process() {
    return (CanonicalProcess) world.gateway.process();
  }

  CanonicalSession session() {
    return process().session(world.gateway.chats.getFirst());
  }

  void anotherClientSays(String text) {
    ObjectNode params = object().put("submission_id", world.gateway.newName("theirs"));
    session().submit(object().set("params", params.put("text", text)));
  }

  void restartAs(Dialect dialect) {
    world.gateway.process().crash();
    world.gateway.installed = dialect;
    world.gateway.start();
  }

  List<JsonNode> submitsOf(String text) {
    return frames.stream()
        .filter(frame -> frame.path("method").asText().equals("prompt.submit"))
        .map(frame -> frame.get("params"))
        .filter(params -> params.get("text").asText().equals(text))
        .toList();
  }
}
