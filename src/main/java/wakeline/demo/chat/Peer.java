package wakeline.demo.chat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A connected client, as the sessions see it. */
public final class Peer {
  private final Consumer<ObjectNode> outbound;
  private final List<ObjectNode> held = new ArrayList<>();
  private boolean holding;
  private boolean answersRequests;

  public Peer(Consumer<ObjectNode> outbound) {
    this.outbound = outbound;
  }

  void send(ObjectNode frame) {
    if (holding) {
      held.add(frame);
    } else {
      outbound.accept(frame);
    }
  }

  /** Sends a call's reply ahead of the events that it causes, as Hermes does for an interrupt. */
  void reply(Supplier<Optional<ObjectNode>> call) {
    holding = true;
    try {
      call.get().ifPresent(outbound);
    } finally {
      holding = false;
      held.forEach(outbound);
      held.clear();
    }
  }

  /** Returns whether the client has announced that it answers server requests. */
  boolean answersRequests() {
    return answersRequests;
  }

  void answersRequests(boolean answers) {
    answersRequests = answers;
  }
}
