package wakeline.simulation;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import wakeline.chat.Overview;
import wakeline.simulation.Gateway.Dialect;

/** One seed's story: a user chats while things go wrong, then all is mended and must settle. */
final class Schedule {
  private static final Duration SETTLES_WITHIN = Duration.ofMinutes(40);
  private static final int[] LATENCIES = {1, 10, 50, 150, 400};

  /** By the seed's remainder. The last is upgraded to the canonical dialect at its first crash. */
  private static final List<Dialect> DIALECTS =
      List.of(Dialect.OLD, Dialect.STANDALONE, Dialect.CANONICAL, Dialect.STANDALONE);

  private final RandomGenerator random;
  private final World world;
  private final Ledger ledger;
  private final Audit audit;
  private final User user;
  private final Faults faults;
  private final HeldBackAllows heldBack;
  private boolean calm;

  Schedule(long seed, World.Wiring wiring) {
    random = new SplittableRandom(seed);
    world =
        new World(
            random,
            DIALECTS.get(Math.floorMod(seed, DIALECTS.size())),
            Duration.ofMillis(LATENCIES[random.nextInt(LATENCIES.length)]),
            wiring);
    world.disk.commitTakes = Duration.ofMillis(random.nextInt(1, 80));
    world.gateway.replayed = random.nextBoolean() ? 512 : 8;
    world.gateway.rerunsAfterCrash = random.nextBoolean();
    world.gateway.stampsRows = random.nextBoolean();
    if (Math.floorMod(seed, DIALECTS.size()) == DIALECTS.size() - 1) {
      world.gateway.installed = Dialect.CANONICAL;
      world.gateway.rerunsAfterCrash = false;
    }
    ledger = new Ledger(world);
    audit = new Audit(world.gateway, ledger);
    heldBack = new HeldBackAllows(world, ledger, new SplittableRandom(~seed));
    user = new User(world, ledger, random);
    faults =
        new Faults(
            world,
            random,
            () -> {
              ledger.appDied();
              user.appDied();
            },
            this::launch);
  }

  Simulation.Counts play() {
    launch();
    for (int step = random.nextInt(4, 12); step > 0; step--) {
      world.time.advance(Duration.ofMillis(random.nextInt(random.nextBoolean() ? 500 : 6_000)));
      act();
    }
    world.time.advance(Duration.ofSeconds(5));
    calm = true;
    settle();
    audit.checkMessages();
    for (String chat : user.chats()) {
      world.chats.open(chat);
      // Long enough for a cut that nothing had met yet to be found and mended.
      world.time.advance(Duration.ofSeconds(20));
      settle();
      audit.checkSettled(world.chats.view().get());
    }
    return counts();
  }

  private void launch() {
    world.launch(ledger, audit::checkLive);
  }

  private void act() {
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> user.type();
      case 3, 4 -> strike();
      case 5, 6 -> {
        strike();
        user.type();
      }
      case 7 -> user.stop();
      default -> {
        strikeAtFrame(random.nextInt(14));
        user.type();
      }
    }
  }

  /** Counting frames puts faults at every point of a send, whatever the latency. */
  private void strikeAtFrame(int frames) {
    int[] left = {frames};
    Duration lag = Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(100));
    world.network.at(_ -> left[0]-- <= 0, () -> world.time.schedule(lag, this::strike));
  }

  private void strike() {
    if (!calm) {
      ledger.faults++;
      faults.strike();
    }
  }

  private void settle() {
    if (!world.passUntil(SETTLES_WITHIN, this::isSettled)) {
      Broken.unless(
          false,
          "never settled",
          ledger.messages().stream().filter(it -> !it.left).toList()
              + " "
              + world.chats.overview().get());
    }
  }

  private boolean isSettled() {
    return faults.areMended()
        && heldBack.areMended()
        && world.isUsable()
        && ledger.messages().stream().allMatch(message -> message.left)
        && !world.gateway.process().isBusy()
        && world.chats.overview().get().rows().stream()
            .allMatch(row -> row.activity() == Overview.Activity.IDLE);
  }

  private Simulation.Counts counts() {
    long unseen = audit.countUnseenApprovals(user.approved);
    return new Simulation.Counts(
        1,
        ledger.faults,
        ledger.messages().size(),
        count(message -> message.enteredAfterFault >= 0),
        count(message -> message.everUnconfirmed),
        count(message -> message.everCutOff),
        count(message -> message.sentAgain > 0),
        count(Message::wasRepeated),
        world.gateway.runs().size(),
        new Simulation.Allows(
            heldBack.count,
            heldBack.duringOutage,
            unseen,
            Math.max(0, unseen - heldBack.duringOutage)),
        ledger.misreadReruns);
  }

  private long count(Predicate<Message> which) {
    return ledger.messages().stream().filter(which).count();
  }
}
