package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * The fault that random cuts hardly ever hit: on old Hermes, an Allow is held back on its way and
 * delivered late. One in eight comes with an outage that outlasts the approval, so that it arrives
 * for the next command while no client could reach the gateway.
 */
final class HeldBackAllows {
  private final World world;
  private final Ledger ledger;
  private final RandomGenerator random;
  private int unmended;

  /** How many Allows have been held back. */
  long count;

  /** How many of those were delivered during an outage. */
  long duringOutage;

  HeldBackAllows(World world, Ledger ledger, RandomGenerator random) {
    this.world = world;
    this.ledger = ledger;
    this.random = random;
    world.network.tap(this::written);
  }

  boolean areMended() {
    return unmended == 0;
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
    unmended++;
    ledger.faults++;
    Duration delay = Duration.ofMillis(random.nextInt(1, 20_000));
    if (random.nextInt(8) == 0) {
      duringOutage++;
      world.network.goOffline();
      delay = delay.plus(Agent.ANSWER_WITHIN);
    } else {
      world.network.cut(Network.Direction.UP);
    }
    world.time.schedule(
        delay,
        () -> {
          unmended--;
          world.network.deliverLate();
          world.network.goOnline();
        });
  }
}
