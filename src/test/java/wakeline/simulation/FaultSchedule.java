package wakeline.simulation;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import wakeline.chat.model.Entry;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.link.LinkStatus;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** One seed's story: a user chats while things go wrong, then all is mended and must settle. */
final class FaultSchedule {
  private static final Duration SETTLE_TIMEOUT = Duration.ofMinutes(40);
  private static final int[] LATENCIES = {1, 10, 50, 150, 400};

  /** By the seed's remainder. The last is upgraded to the canonical dialect at its first crash. */
  private static final List<Dialect> DIALECTS =
      List.of(Dialect.OLD, Dialect.STANDALONE, Dialect.CANONICAL, Dialect.STANDALONE);

  private final RandomGenerator random;
  private final SimulatedWorld world;
  private final DeliveryChecker deliveries;
  private final ViewChecker views;
  private final Excuses excuses = new Excuses();
  private final SimulatedUser user;
  private final RandomFaults faults;
  private final HeldBackAllows heldBack;
  private final OtherClient otherClient;
  private final boolean shared;
  private final boolean fetchesAhead;
  private boolean calm;

  FaultSchedule(long seed, SimulatedWorld.Wiring wiring) {
    random = new SplittableRandom(seed);
    world =
        new SimulatedWorld(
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
    deliveries = new DeliveryChecker(world, excuses);
    views = new ViewChecker(world.gateway, deliveries, excuses);
    heldBack = new HeldBackAllows(world, deliveries, new SplittableRandom(~seed));
    user = new SimulatedUser(world, deliveries, random);
    otherClient = new OtherClient(world, deliveries, random);
    shared = Math.floorMod(seed / DIALECTS.size(), 2) == 1;
    fetchesAhead = random.nextBoolean();
    faults =
        new RandomFaults(
            world,
            random,
            () -> {
              deliveries.appDied();
              user.appDied();
            },
            this::launch);
  }

  Simulation.Counts play() {
    launch();
    for (int step = random.nextInt(4, 12); step > 0; step--) {
      world.time.advance(Duration.ofMillis(random.nextInt(random.nextBoolean() ? 500 : 6_000)));
      act();
      if (shared) {
        world.time.schedule(Duration.ofMillis(random.nextInt(4_000)), otherClient::act);
      }
    }
    world.time.advance(Duration.ofSeconds(5));
    calm = true;
    settle();
    views.checkMessages();
    for (String chat : user.chats()) {
      world.chats.open(chat);
      // Long enough for a cut that nothing had met yet to be found and mended.
      world.time.advance(Duration.ofSeconds(20));
      settle();
      fillGaps(chat);
      views.checkSettled(world.chats.view().get());
    }
    InvariantViolation.check(
        world.passUntil(
            Duration.ofMinutes(1),
            () -> world.inbox.items().get().stream().noneMatch(it -> it.kind().needsUser())),
        "left a settled item in the inbox",
        world.inbox.items().get());
    return counts();
  }

  private void launch() {
    world.launch(deliveries, views::checkLive);
    world.chats.setFetchAhead(fetchesAhead);
  }

  /** Scrolls to every gap, with cuts between the pages. */
  private void fillGaps(String chat) {
    for (int tries = 0; tries < 50; tries++) {
      ChatView view = world.chats.view().get();
      int gap = view.history().stream().map(Entry.Gap.class::isInstance).toList().lastIndexOf(true);
      if (gap < 0) {
        return;
      }
      world.chats.loadOlder(chat, view.earlier() + gap);
      if (random.nextInt(3) == 0) {
        world.time.schedule(Duration.ofMillis(random.nextInt(300)), world.network::reset);
      }
      world.time.advance(Duration.ofSeconds(10));
    }
  }

  private void act() {
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> user.type();
      case 3, 4 -> inject();
      case 5, 6 -> {
        inject();
        user.type();
      }
      case 7 -> user.stop();
      default -> {
        injectAtFrame(random.nextInt(14));
        user.type();
      }
    }
  }

  /** Counting frames puts faults at every point of a send, whatever the latency. */
  private void injectAtFrame(int frames) {
    int[] left = {frames};
    Duration lag = Duration.ofMillis(random.nextBoolean() ? 0 : random.nextInt(100));
    world.network.at(_ -> left[0]-- <= 0, () -> world.time.schedule(lag, this::inject));
  }

  private void inject() {
    if (!calm) {
      deliveries.faults++;
      faults.inject();
    }
  }

  private void settle() {
    if (!world.passUntil(SETTLE_TIMEOUT, this::isSettled)) {
      InvariantViolation.check(
          false,
          "never settled",
          deliveries.messages().stream().filter(it -> !it.left).toList()
              + " "
              + world.chats.listState().get());
    }
  }

  private boolean isSettled() {
    return faults.areRepaired()
        && heldBack.areRepaired()
        && world.isUsable()
        && world.link.status().get().state() == LinkStatus.State.CONNECTED
        && deliveries.messages().stream().allMatch(message -> message.left)
        && !world.gateway.process().isBusy()
        && world.chats.listState().get().rows().stream()
            .allMatch(row -> row.activity() == ChatListState.Activity.IDLE);
  }

  private Simulation.Counts counts() {
    long unseen = views.countUnseenApprovals(user.approved);
    return new Simulation.Counts(
        1,
        deliveries.faults,
        deliveries.messages().size(),
        count(message -> message.enteredAfterFault >= 0),
        count(message -> message.everUnconfirmed),
        count(message -> message.everCutOff),
        count(message -> message.sentAgain > 0),
        count(TrackedMessage::wasRepeated),
        world.gateway.runs().size(),
        new Simulation.Allows(
            heldBack.count,
            heldBack.duringOutage,
            unseen,
            Math.max(0, unseen - heldBack.duringOutage)),
        excuses.counts());
  }

  private long count(Predicate<TrackedMessage> which) {
    return deliveries.messages().stream().filter(which).count();
  }
}
