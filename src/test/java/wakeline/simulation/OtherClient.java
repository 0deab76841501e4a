package wakeline.simulation;

import java.util.List;
import java.util.random.RandomGenerator;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.StoredChat;

/** Another program that uses the same chats: it runs turns, undoes them and compacts the chat. */
final class OtherClient {
  static final String PROMPT = "count 3 elsewhere";

  private final SimulatedWorld world;
  private final DeliveryChecker deliveries;
  private final RandomGenerator random;

  OtherClient(SimulatedWorld world, DeliveryChecker deliveries, RandomGenerator random) {
    this.world = world;
    this.deliveries = deliveries;
    this.random = random;
  }

  /** Hermes refuses an undo or a compaction while a turn runs, so this acts only between turns. */
  void act() {
    SimulatedGateway gateway = world.gateway;
    List<StoredChat> chats = gateway.chats.stream().filter(it -> !it.rows.isEmpty()).toList();
    if (chats.isEmpty() || !gateway.process().loop().isRunning() || gateway.process().isBusy()) {
      return;
    }
    StoredChat chat = chats.get(random.nextInt(chats.size()));
    if (chat.isCutOff()) {
      return;
    }
    switch (random.nextInt(5)) {
      case 0 -> {
        deliveries.rewritten(chat);
        chat.undo();
      }
      case 1 -> {
        deliveries.rewritten(chat);
        gateway.compact(chat, 2, 4);
      }
      case 2 -> gateway.addTurns(chat, random.nextInt(1, 60));
      default -> world.submitElsewhere(chat, PROMPT);
    }
  }
}
