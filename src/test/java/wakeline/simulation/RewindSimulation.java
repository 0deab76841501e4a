package wakeline.simulation;

import static wakeline.simulation.InvariantViolation.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import wakeline.chat.RewindActions.Change;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;

/**
 * One seeded schedule: an undo, an edit, a regeneration or a branch, with random faults in its
 * middle.
 */
final class RewindSimulation {
  private static final List<String> PROMPTS = List.of("a", "b", "c", "d");

  /** How a schedule ended. */
  enum Outcome {
    DONE,
    REFUSED,
    /** The text waits in the outbox for the user's decision. */
    HELD,
    /** The app was killed before it could report. */
    UNREPORTED
  }

  private final RandomGenerator random;
  private final SimulatedWorld world;
  private final List<CallResult<Boolean>> results = new ArrayList<>();
  private final List<String> startedIn = new ArrayList<>();
  private boolean killed;
  private String chat;

  RewindSimulation(long seed) {
    random = new SplittableRandom(seed);
    Dialect dialect = List.of(Dialect.values()).get((int) (seed % Dialect.values().length));
    world =
        new SimulatedWorld(
            random,
            dialect,
            Duration.ofMillis(random.nextInt(5, 60)),
            SimulatedWorld.Wiring.AS_SHIPPED);
    world.gateway.rerunsAfterCrash = false;
  }

  Outcome run() {
    world.launch(ChatListener.NONE, _ -> {});
    pass(1_000);
    world.chats.openNew(id -> chat = id);
    pass(100);
    PROMPTS.forEach(text -> world.chats.send(chat, text, _ -> {}));
    pass(30_000);
    StoredChat parent = world.gateway.chats.getFirst();
    int kept = random.nextInt(PROMPTS.size());
    RewindTarget target =
        RewindTarget.fromEnd(world.chats.view().get().rows(), PROMPTS.size() - kept).orElseThrow();
    Change change =
        List.of(
                Change.undo(target),
                Change.rerun(target, "edited"),
                Change.rerun(target, target.text()))
            .get(random.nextInt(3));
    boolean branches = random.nextInt(3) == 0;
    boolean movedOn = random.nextInt(8) == 0;
    if (movedOn) {
      world.gateway.addTurns(parent, 1);
    }
    List<String> before = prompts(parent);

    if (branches) {
      world.chats.rewindActions().applyInBranch(chat, change, startedIn::add, results::add);
    } else {
      world.chats.rewindActions().apply(chat, change, startedIn::add, results::add);
    }
    injectFaults();

    StoredChat changed = world.gateway.chats.getLast();
    List<String> after = prompts(changed);
    long runs = (long) world.gateway.runs().size() - PROMPTS.size();
    check(world.gateway.chats.size() <= (branches ? 2 : 1), "branched twice", world.gateway.chats);
    check(
        !(branches || movedOn) || prompts(parent).equals(before),
        "changed a chat that was to stay",
        prompts(parent));
    check(runs <= (change.text().isPresent() ? 1 : 0), "ran the message twice", after);
    List<String> rewound = PROMPTS.subList(0, kept);
    List<String> rerun = Stream.concat(rewound.stream(), change.text().stream()).toList();
    check(
        runs == 0 ? after.equals(before) || after.equals(rewound) : after.equals(rerun),
        "left the wrong turns",
        after);
    check(killed || results.size() == 1, "did not report once", results);

    world.chats.open(branches && !startedIn.isEmpty() ? startedIn.getFirst() : chat);
    pass(60_000);
    ChatView view = world.chats.view().get();
    boolean held = view.outbox().stream().anyMatch(it -> it.state().needsUser());
    boolean onlyCopy =
        change.text().isPresent()
            && (after.equals(rewound)
                || (!startedIn.isEmpty() && change.text().get().equals("edited")));
    check(
        !onlyCopy || runs == 1 || held || (branches && startedIn.isEmpty()),
        "lost the message",
        view);
    boolean done = results.contains(new CallResult.Ok<>(true));
    check(
        !done || held || (after.equals(rerun) && runs == change.text().stream().count()),
        "reported what it had not done",
        after);
    StoredChat shown = startedIn.isEmpty() ? parent : changed;
    check(
        view.history().stream()
            .map(ViewChecker::text)
            .toList()
            .equals(shown.shownRows().stream().map(StoredChat.Row::text).toList()),
        "shows other rows than the gateway has",
        view);
    if (held) {
      return Outcome.HELD;
    }
    return done ? Outcome.DONE : results.isEmpty() ? Outcome.UNREPORTED : Outcome.REFUSED;
  }

  private void injectFaults() {
    var faults =
        new RandomFaults(
            world, random, () -> killed = true, () -> world.launch(ChatListener.NONE, _ -> {}));
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      pass(random.nextInt(random.nextBoolean() ? 700 : 3_000));
      faults.inject();
    }
    world.passUntil(Duration.ofMinutes(5), faults::areRepaired);
    pass(180_000);
    world.network.deliverLate();
    pass(10_000);
  }

  private void pass(int millis) {
    world.time.advance(Duration.ofMillis(millis));
  }

  private static List<String> prompts(StoredChat stored) {
    return stored.rows.stream()
        .filter(row -> row.role().equals("user"))
        .map(StoredChat.Row::text)
        .toList();
  }
}
