package wakeline.rig;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.OutboxMessage.State.UNCONFIRMED;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.link.LinkTiming;

/**
 * One client with two chats, whose link is broken at a random point of a send, over and over. The
 * seed fixes the faults and their delays; what they hit also depends on the machine's speed.
 */
public final class RandomCuts {
  private static final Duration ROUND_TRIP = ofMillis(20);

  /** From Enter to the end of a short reply. */
  private static final Duration SEND = ofMillis(250);

  /** The link is never stable for long here, so the default backoff would climb to 30 s. */
  private static final LinkTiming TIMING =
      LinkTiming.of(
          LinkTiming.DEFAULT.heartbeat(),
          LinkTiming.DEFAULT.deadAfter(),
          LinkTiming.DEFAULT.dialDeadline(),
          ofMillis(100),
          ofMillis(500));

  /** Of so many messages, so many ended with a question to the user. */
  public record Tally(int messages, int unconfirmed) {}

  private record Sent(String chatId, OutboxMessage message, String answer) {}

  private final RealHermes hermes;
  private final FaultRelay relay;
  private final BlockingClient client;
  private final Random random;
  private final String tag = UUID.randomUUID().toString().substring(0, 8);
  private final List<Sent> sent = new ArrayList<>();
  private int unconfirmed;

  private RandomCuts(RealHermes hermes, FaultRelay relay, BlockingClient client, long seed) {
    this.hermes = hermes;
    this.relay = relay;
    this.client = client;
    this.random = new Random(seed);
  }

  /**
   * Makes the cuts, then checks the model's count and both transcripts.
   *
   * @throws AssertionError if a message was lost, run twice, reordered or misdirected
   */
  public static Tally run(RealHermes hermes, long seed, int cuts)
      throws IOException, InterruptedException {
    try (var relay = FaultRelay.start(hermes.url());
        var client =
            new BlockingClient(ClientFactory.product(TIMING), relay.url(), hermes.token())) {
      relay.latency(ROUND_TRIP, ROUND_TRIP.dividedBy(2));
      return new RandomCuts(hermes, relay, client, seed).run(cuts);
    }
  }

  private Tally run(int cuts) throws InterruptedException {
    List<String> chats = List.of(client.openNewChat(), client.openNewChat());
    for (String chatId : chats) {
      client.awaitResult(enter(chatId).message());
    }
    for (int i = 0; i < cuts; i++) {
      cutOnce(chats.get(random.nextInt(2)), chats.get(random.nextInt(2)));
    }
    chats.forEach(this::audit);
    return new Tally(sent.size(), unconfirmed);
  }

  private void cutOnce(String firstChat, String secondChat) throws InterruptedException {
    List<Runnable> faults =
        List.of(relay::cut, relay::cutToServer, relay::cutToClient, relay::reset);
    Sent before = enter(firstChat);
    // Squared, to fall more often on the first steps, where the message is on its way.
    Thread.sleep(ofMillis((long) (SEND.toMillis() * Math.pow(random.nextDouble(), 2))));
    client.awaitSocketAfter(0);
    long generation = client.generation();
    faults.get(random.nextInt(faults.size())).run();
    Sent after = enter(secondChat);
    client.awaitSocketAfter(generation);
    if (random.nextBoolean()) {
      relay.release();
    } else {
      relay.resetCut();
    }
    // Nothing is held back any more, so a message that the gateway does not show never ran.
    OutboxMessage doubted = before.message();
    client.await("verdict", () -> client.hasLeft(doubted) || client.isIn(doubted, UNCONFIRMED));
    if (!client.hasLeft(doubted)) {
      unconfirmed++;
      client.sendAgain(before.chatId(), doubted);
    }
    client.awaitResult(doubted);
    client.awaitResult(after.message());
    assertThat(client.statesOf(after.message()))
        .as("the states of a message entered after the cut")
        .noneMatch(OutboxMessage.State::needsUser);
  }

  private Sent enter(String chatId) {
    boolean streams = random.nextBoolean();
    String text = tag + " message " + sent.size() + (streams ? ": count to 20 fast" : "");
    String answer = streams ? Transcripts.countTo(20) : "You said: " + text;
    sent.add(new Sent(chatId, client.enter(chatId, text), answer));
    return sent.getLast();
  }

  private void audit(String chatId) {
    List<Sent> own = sent.stream().filter(it -> it.chatId().equals(chatId)).toList();
    List<String> prompts = own.stream().map(it -> it.message().text()).toList();
    List<Entry> expected = new ArrayList<>();
    for (Sent it : own) {
      expected.add(new Entry.Prompt(it.message().text()));
      expected.add(new Entry.Reply(it.answer()));
    }
    List<String> ran = hermes.model().prompts().stream().filter(it -> it.contains(tag)).toList();
    assertThat(ran).as("turns run by the model").hasSameSizeAs(sent).containsSubsequence(prompts);
    assertThat(Transcripts.spokenIn(client.open(chatId).history()))
        .as("the app's transcript")
        .isEqualTo(expected);
    assertThat(Transcripts.atGateway(hermes, prompts.getFirst()))
        .as("the gateway's transcript")
        .isEqualTo(expected);
  }
}
