package wakeline.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.RequestCard;
import wakeline.store.StoreResult;

/** Types into a few chats, and every few seconds deals with whatever the app is asking. */
final class SimulatedUser {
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
          "break",
          "fail");

  final Set<String> approved = new HashSet<>();
  private final SimulatedWorld world;
  private final DeliveryChecker deliveries;
  private final RandomGenerator random;
  private final String[] chats;
  private final Set<String> openedInThisLaunch = new HashSet<>();

  SimulatedUser(SimulatedWorld world, DeliveryChecker deliveries, RandomGenerator random) {
    this.world = world;
    this.deliveries = deliveries;
    this.random = random;
    this.chats = new String[random.nextInt(1, 4)];
    pollLater();
  }

  void appDied() {
    openedInThisLaunch.clear();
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
              openedInThisLaunch.add(id);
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
    return openedInThisLaunch.contains(chatId) || world.disk.has(chatId);
  }

  private void enter(String chatId, String text) {
    long cutBy = world.network.isCut() ? deliveries.faults : -1;
    world.chats.send(
        chatId,
        text,
        commit -> {
          if (commit instanceof StoreResult.Ok(OutboxMessage message)) {
            deliveries.message(message.id()).enteredAfterFault = cutBy;
          }
        });
  }

  private void pollLater() {
    world.time.schedule(
        Duration.ofMillis(random.nextInt(500, 5_000)),
        () -> {
          if (world.isUsable()) {
            world.chats.view().get().requests().stream()
                .filter(RequestCard::waits)
                .forEach(this::answer);
            deliveries.messages().stream()
                .filter(it -> !it.left && it.state.needsUser())
                .forEach(this::decide);
            openOneThatAsks();
          }
          pollLater();
        });
  }

  private void openOneThatAsks() {
    List<String> asking =
        world.chats.listState().get().rows().stream()
            .filter(row -> row.activity() == ChatListState.Activity.NEEDS_USER)
            .map(ChatListState.Row::id)
            .toList();
    if (!asking.contains(world.chats.view().get().id())) {
      chats().stream().filter(asking::contains).findFirst().ifPresent(world.chats::open);
    }
  }

  /** One that did arrive is left alone: the app has to find it, or the schedule never ends. */
  private void decide(TrackedMessage message) {
    if (message.state == OutboxMessage.State.UNCONFIRMED
        && message.hasArrived()
        && !deliveries.givesUpOn(message)
        && !deliveries.excuseIfUnchecked(message.chatId, message)) {
      return;
    }
    message.abandon();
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
            new Request.ApprovalAnswer(approve ? Request.Choice.ONCE : Request.Choice.DENY));
      }
      case Request.Questions it -> {
        String pick = it.questions().getFirst().choices().stream().findFirst().orElse("blue");
        world.chats.answer(chatId, it.id(), new Request.QuestionAnswers(List.of(List.of(pick))));
      }
      case Request.Secret _, Request.Unanswerable _ -> stop();
    }
  }
}
