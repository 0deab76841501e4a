package wakeline.simulation;

import java.time.Duration;
import java.util.random.RandomGenerator;
import wakeline.link.ProbeTrigger;
import wakeline.simulation.ProcessLoop.Suspend;
import wakeline.simulation.SimulatedNetwork.Direction;

/** The things that go wrong. Each mends itself after a while, though a cut socket may stay cut. */
final class RandomFaults {
  private final SimulatedWorld world;
  private final RandomGenerator random;
  private final Runnable appDied;
  private final Runnable launch;
  private int unrepaired;

  RandomFaults(SimulatedWorld world, RandomGenerator random, Runnable appDied, Runnable launch) {
    this.world = world;
    this.random = random;
    this.appDied = appDied;
    this.launch = launch;
  }

  boolean areRepaired() {
    return unrepaired == 0;
  }

  void inject() {
    switch (random.nextInt(14)) {
      case 0, 1, 2 -> cut(Direction.BOTH);
      case 3 -> cut(Direction.UP);
      case 4, 5 -> cut(Direction.DOWN);
      case 6 -> world.network.reset();
      case 7 -> goOffline();
      case 8 -> sleep();
      case 9 -> killApp();
      case 10 -> crashGateway();
      case 11 -> freezeGateway();
      case 12 -> fillDisk();
      default -> world.gateway.process().disturb();
    }
  }

  private void cut(Direction direction) {
    world.network.cut(direction);
    if (random.nextBoolean()) {
      repairLater(world.network::deliverLate);
    }
  }

  private void goOffline() {
    world.network.goOffline();
    repairLater(
        () -> {
          world.network.goOnline();
          if (random.nextBoolean()) {
            world.hint(ProbeTrigger.Kind.NETWORK);
          }
        });
  }

  private void sleep() {
    if (world.app.isRunning()) {
      world.app.suspend();
      if (random.nextBoolean()) {
        cut(Direction.BOTH);
      }
      repairLater(
          () -> {
            world.app.resume(random.nextBoolean() ? Suspend.COUNTS : Suspend.STOPS_THE_CLOCK);
            // The monitor notices a wake only at its next tick.
            world.time.schedule(
                Duration.ofMillis(random.nextInt(1000)), () -> world.hint(ProbeTrigger.Kind.WAKE));
          });
    }
  }

  private void killApp() {
    if (world.app.isRunning()) {
      world.killApp();
      if (random.nextBoolean()) {
        world.disk.finishOneCommit();
      }
      appDied.run();
      repairLater(launch);
    }
  }

  private void crashGateway() {
    if (world.gateway.process().loop().isRunning()) {
      world.gateway.process().crash();
      repairLater(world.gateway::start);
    }
  }

  private void freezeGateway() {
    ProcessLoop loop = world.gateway.process().loop();
    if (loop.isRunning()) {
      loop.suspend();
      repairLater(() -> loop.resume(Suspend.COUNTS));
    }
  }

  private void fillDisk() {
    world.disk.full = true;
    repairLater(() -> world.disk.full = false);
  }

  /** Within a hedge, within a second look, or after the gateway has reaped the chat. */
  private void repairLater(Runnable repair) {
    int[] longest = {600, 5_000, 5_000, 60_000};
    unrepaired++;
    world.time.schedule(
        Duration.ofMillis(1 + random.nextInt(longest[random.nextInt(longest.length)])),
        () -> {
          unrepaired--;
          repair.run();
        });
  }
}
