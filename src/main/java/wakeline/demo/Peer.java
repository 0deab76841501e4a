package wakeline.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;

/** A connected client, as the sessions see it. */
final class Peer {
  private final Consumer<ObjectNode> outbound;
  private boolean answersRequests;

  Peer(Consumer<ObjectNode> outbound) {
    this.outbound = outbound;
  }

  void send(ObjectNode frame) {
    outbound.accept(frame);
  }

  /** Whether it has said, in {@code client.capabilities}, that it can be asked things. */
  boolean answersRequests() {
    return answersRequests;
  }

  void answersRequests(boolean answers) {
    answersRequests = answers;
  }
}
