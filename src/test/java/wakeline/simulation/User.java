package wakeline.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import wakeline.chat.Outgoing;
import wakeline.chat.Overview;
import wakeline.chat.Request;
import wakeline.chat.RequestCard;
import wakeline.store.Commit;

/** Types into a few chats, and every few seconds deals with whatever the app is asking. */
final class User {
  private static final List<String> PROMPTS =
      List.of(
          "yes",
          "yes",
          "yes",
          "count 3",
          "count 12",
          "count 40",
          "delete 2",
          "work 6",
          "ask",
          "fail");

  final Set<String> approved = new HashSet<>();
  private final World world;
  private final Ledger ledger;
  private final RandomGenerator random;
  private final String[] chats;
  private final Set<String> openedInThisLife = new HashSet<>();

  User(World world, Ledger ledger, RandomGenerator random) {
    this.world = world;
    this.ledger = ledger;
    this.random = random;
    this.chats = new String[random.nextInt(1, 4)];
    lookLater();
  }

  void appDied() {
    openedInThisLife.clear();
  }

  /** The chats that the app still has: one whose first message was never committed is gone. */
  List<String> chats() {
    List<String> known = new ArrayList<>();
    for (String id : chats) {
      if (exists(id)) {
        known.add(id);
      }
    }
    return known;
  }

  void type() {
    if (!world.isUsable()) {
      return;
    }
    int slot = random.nextInt(chats.length);
    String text = PROMPTS.get(random.nextInt(PROMPTS.size())) + " in chat " + slot;
    if (exists(chats[slot])) {
      if (random.nextBoolean()) {
        world.chats.open(chats[slot]);
      }
      enter(chats[slot], text);
    } else {
      world.chats.openNew(
          id -> {
            // A chat that is still blank is handed out again, and then changes its slot.
            Arrays.setAll(chats, i -> id.equals(chats[i]) ? null : chats[i]);
            if (!exists(chats[slot])) {
              chats[slot] = id;
              openedInThisLife.add(id);
            }
            enter(chats[slot], text);
          });
    }
  }

  void stop() {
    if (world.isUsable()) {
      world.chats.stop(world.chats.view().get().id(), _ -> {});
    }
  }

  private boolean exists(String chatId) {
    return openedInThisLife.contains(chatId) || world.disk.has(chatId);
  }

  private void enter(String chatId, String text) {
    long cutBy = world.network.isCut() ? ledger.faults : -1;
    world.chats.send(
        chatId,
        text,
        commit -> {
          if (commit instanceof Commit.Done(Outgoing message)) {
            ledger.message(message.id()).enteredAfterFault = cutBy;
          }
        });
  }

  private void lookLater() {
    world.time.schedule(
        Duration.ofMillis(random.nextInt(500, 5_000)),
        () -> {
          if (world.isUsable()) {
            world.chats.view().get().requests().stream()
                .filter(RequestCard::waits)
                .forEach(this::answer);
            ledger.messages().stream()
                .filter(it -> !it.left && it.state.needsUser())
                .forEach(this::decide);
            openOneThatAsks();
          }
          lookLater();
        });
  }

  private void openOneThatAsks() {
    List<String> asking =
        world.chats.overview().get().rows().stream()
            .filter(row -> row.activity() == Overview.Activity.NEEDS_USER)
            .map(Overview.Row::id)
            .toList();
    if (!asking.contains(world.chats.view().get().id())) {
      chats().stream().filter(asking::contains).findFirst().ifPresent(world.chats::open);
    }
  }

  /** One that did arrive is left alone: the app has to find it, or the schedule never ends. */
  private void decide(Message message) {
    if (message.state == Outgoing.State.UNCONFIRMED
        && message.hasArrived()
        && !ledger.isHaunted(message.chatId)) {
      return;
    }
    message.writeOff();
    if (message.discarded || random.nextInt(3) == 0) {
      message.discarded = true;
      world.chats.withdraw(message.chatId, message.id, _ -> {});
    } else {
      message.sentAgain++;
      world.chats.release(message.chatId, message.id, message.text, _ -> {});
    }
  }

  private void answer(RequestCard card) {
    String chatId = world.chats.view().get().id();
    switch (card.request()) {
      case Request.Approval it -> {
        boolean approve = it.choices().contains(Request.Choice.ONCE) && random.nextBoolean();
        if (approve) {
          approved.add(it.command());
        }
        world.chats.answer(
            chatId,
            it.id(),
            new Request.Decision(approve ? Request.Choice.ONCE : Request.Choice.DENY));
      }
      case Request.Questions it -> {
        String pick = it.questions().getFirst().choices().stream().findFirst().orElse("blue");
        world.chats.answer(chatId, it.id(), new Request.Picks(List.of(List.of(pick))));
      }
      case Request.Secret _, Request.Unanswerable _ -> stop();
    }
  }
}
