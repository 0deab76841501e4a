package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.simulation.gateway.SimulatedAgent;

/**
 * The fault that random cuts hardly ever hit: on old Hermes, an Allow is held back on its way and
 * delivered late. One in eight comes with an outage that outlasts the approval, so that it arrives
 * for the next command while no client could reach the gateway. Five in eight arrive just as
 * another command waits, which is the only time at which they can do harm.
 */
final class HeldBackAllows {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private final SimulatedWorld world;
  private final DeliveryChecker deliveries;
  private final RandomGenerator random;
  private int unrepaired;

  /** How many Allows have been held back. */
  long count;

  /** How many of those were delivered during an outage. */
  long duringOutage;

  HeldBackAllows(SimulatedWorld world, DeliveryChecker deliveries, RandomGenerator random) {
    this.world = world;
    this.deliveries = deliveries;
    this.random = random;
    world.network.tap(this::written);
  }

  boolean areRepaired() {
    return unrepaired == 0;
  }

  private void written(JsonNode frame) {
    boolean allow =
        frame.path("method").asText().equals("approval.respond")
            && !frame.at("/params/choice").asText().equals("deny");
    if (allow && world.gateway.isOld() && random.nextBoolean()) {
      world.time.execute(this::holdBack);
    }
  }

  private void holdBack() {
    count++;
    unrepaired++;
    deliveries.faults++;
    Duration delay = Duration.ofMillis(random.nextInt(1, 20_000));
    int kind = random.nextInt(8);
    if (kind == 0) {
      duringOutage++;
      world.network.goOffline();
      world.time.schedule(delay.plus(SimulatedAgent.ANSWER_TIMEOUT), this::deliver);
    } else if (kind < 3) {
      world.network.cut(SimulatedNetwork.Direction.UP);
      world.time.schedule(delay, this::deliver);
    } else {
      world.network.cut(SimulatedNetwork.Direction.UP);
      deliverAtNextCommand(
          openCommands(), world.time.elapsed().plus(delay).plus(SimulatedAgent.ANSWER_TIMEOUT));
    }
  }

  private void deliverAtNextCommand(List<ToolCallFinder.OpenCall> known, Duration latest) {
    if (known.containsAll(openCommands()) && world.time.elapsed().compareTo(latest) < 0) {
      world.time.schedule(POLL_INTERVAL, () -> deliverAtNextCommand(known, latest));
    } else {
      deliver();
    }
  }

  private List<ToolCallFinder.OpenCall> openCommands() {
    return world.gateway.chats.stream()
        .map(chat -> chat.openCall)
        .filter(call -> call != null && call.tool().equals("terminal"))
        .toList();
  }

  private void deliver() {
    unrepaired--;
    world.network.deliverLate();
    world.network.goOnline();
  }
}
