package wakeline.simulation;

import java.time.Duration;
import java.util.random.RandomGenerator;
import wakeline.link.ProbeTrigger;
import wakeline.simulation.Network.Direction;
import wakeline.simulation.ProcessLoop.Suspend;

/** The things that go wrong. Each mends itself after a while, though a cut socket may stay cut. */
final class Faults {
  private final World world;
  private final RandomGenerator random;
  private final Runnable appDied;
  private final Runnable launch;
  private int unmended;

  Faults(World world, RandomGenerator random, Runnable appDied, Runnable launch) {
    this.world = world;
    this.random = random;
    this.appDied = appDied;
    this.launch = launch;
  }

  boolean areMended() {
    return unmended == 0;
  }

  void strike() {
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
      default -> world.gateway.process().stir();
    }
  }

  private void cut(Direction direction) {
    world.network.cut(direction);
    if (random.nextBoolean()) {
      mend(world.network::deliverLate);
    }
  }

  private void goOffline() {
    world.network.goOffline();
    mend(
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
      mend(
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
      mend(launch);
    }
  }

  private void crashGateway() {
    if (world.gateway.process().loop().isRunning()) {
      world.gateway.process().crash();
      mend(world.gateway::start);
    }
  }

  private void freezeGateway() {
    ProcessLoop loop = world.gateway.process().loop();
    if (loop.isRunning()) {
      loop.suspend();
      mend(() -> loop.resume(Suspend.COUNTS));
    }
  }

  private void fillDisk() {
    world.disk.full = true;
    mend(() -> world.disk.full = false);
  }

  /** Within a hedge, within a second look, or after the gateway has reaped the chat. */
  private void mend(Runnable repair) {
    int[] longest = {600, 5_000, 5_000, 60_000};
    unmended++;
    world.time.schedule(
        Duration.ofMillis(1 + random.nextInt(longest[random.nextInt(longest.length)])),
        () -> {
          unmended--;
          repair.run();
        });
  }
}
