package wakeline.benchmark;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import wakeline.chat.model.OutboxMessage;
import wakeline.link.LinkEvent;
import wakeline.link.LinkTiming;
import wakeline.rig.BlockingClient;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/** The socket is black-holed, and nothing on the machine says so. */
enum SilentDropScenario implements RecoveryScenario {
  ENTER(BenchmarkPart.ENTER, ofSeconds(1), 1) {
    @Override
    Duration trial(BlockingClient client, FaultRelay relay, RandomGenerator random)
        throws InterruptedException {
      // Past the second for which the app trusts its last look at the chat.
      RecoveryScenario.pause(random, ofMillis(1_100), ofSeconds(2));
      relay.cut();
      return untilAccepted(client, System.nanoTime());
    }
  },

  REPLY(BenchmarkPart.REPLY, StreamDrop.GOAL, 2) {
    @Override
    Duration trial(BlockingClient client, FaultRelay relay, RandomGenerator random)
        throws InterruptedException {
      return StreamDrop.timeUntilTextFlows(client, relay, random);
    }
  },

  IDLE(BenchmarkPart.IDLE, ofSeconds(16), 7) {
    @Override
    Duration trial(BlockingClient client, FaultRelay relay, RandomGenerator random)
        throws InterruptedException {
      // The last prompt's ping began a heartbeat, so this is a random point of one.
      RecoveryScenario.pause(random, Duration.ZERO, LinkTiming.DEFAULT.heartbeat());
      long generation = client.generation();
      long start = System.nanoTime();
      relay.cut();
      // A prompt entered any sooner would find the drop by its own ping.
      client.awaitSocketAfter(generation);
      return untilAccepted(client, start);
    }
  };

  private final BenchmarkPart part;
  private final Duration goal;
  private final int lanes;

  SilentDropScenario(BenchmarkPart part, Duration goal, int lanes) {
    this.part = part;
    this.goal = goal;
    this.lanes = lanes;
  }

  abstract Duration trial(BlockingClient client, FaultRelay relay, RandomGenerator random)
      throws InterruptedException;

  @Override
  public BenchmarkPart part() {
    return part;
  }

  @Override
  public Duration goal() {
    return goal;
  }

  @Override
  public int lanes(Contender contender) {
    return contender == Contender.BASELINE ? Integer.MAX_VALUE : lanes;
  }

  @Override
  public Lane open(RealHermes hermes, TrialSetup setup, Resources resources) throws IOException {
    FaultRelay relay = resources.keep(setup.relay(hermes));
    BlockingClient client =
        resources.keep(
            new BlockingClient(setup.contender().factory(), relay.url(), hermes.token()));
    client.openNewChat();
    client.say("hello");
    return random -> {
      long generation = client.generation();
      int seen = client.timeline().size();
      Duration time = trial(client, relay, random);
      assertThat(client.generation()).as("the socket after a cut").isGreaterThan(generation);
      assertThat(client.timeline().stream().skip(seen).map(LinkEvent::kind))
          .as("the timeline of a trial that is meant to have no hint")
          .doesNotContain(LinkEvent.Kind.HINT);
      if (setup.equals(new TrialSetup(Contender.WAKELINE, Duration.ZERO))
          && time.compareTo(goal) > 0) {
        explain(time, client.timeline().stream().skip(seen).toList());
      }
      return time;
    };
  }

  /** Tells the link's share of a slow trial from the gateway's, which is all that follows it. */
  private void explain(Duration time, List<LinkEvent> events) {
    System.err.printf(
        "%s took %d ms, of which %d ms from the overdue ping to the new socket%n",
        this,
        time.toMillis(),
        Duration.between(events.getFirst().at(), events.getLast().at()).toMillis());
  }

  private static Duration untilAccepted(BlockingClient client, long start) {
    OutboxMessage message = client.enter("hello again");
    client.awaitAccepted(message);
    Duration time = RecoveryScenario.since(start);
    client.awaitResult(message);
    return time;
  }
}
