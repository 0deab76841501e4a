package wakeline.benchmark;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.random.RandomGenerator;
import wakeline.chat.model.OutboxMessage;
import wakeline.rig.BlockingClient;
import wakeline.rig.FaultRelay;
import wakeline.rig.Transcripts;

/** A trial in which the socket is black-holed in the middle of a reply. */
public final class StreamDrop {
  /** This applies to the 95th percentile on loopback. */
  public static final Duration GOAL = Duration.ofMillis(1_200);

  /** The reply is long enough to outlast the baseline's wait. */
  private static final int COUNT = 1_500;

  private StreamDrop() {}

  /** Returns the time from the cut until the first new text after the catch-up. */
  public static Duration timeUntilTextFlows(
      BlockingClient client, FaultRelay relay, RandomGenerator random) throws InterruptedException {
    OutboxMessage message = client.enter("count to " + COUNT);
    awaitMoreText(client);
    RecoveryScenario.pause(random, ofMillis(200), ofSeconds(1));
    long generation = client.generation();
    long start = System.nanoTime();
    relay.cut();
    client.awaitSocketAfter(generation);
    // The first is what was missed. Only the second shows that the stream is back.
    awaitMoreText(client);
    awaitMoreText(client);
    Duration time = RecoveryScenario.since(start);
    assertThat(Transcripts.countTo(COUNT)).as("no hole or repeat").startsWith(client.streamed());
    client.chats().stop(client.view().id(), _ -> {});
    client.awaitResult(message);
    return time;
  }

  private static void awaitMoreText(BlockingClient client) {
    int length = client.streamed().length();
    client.await("text", () -> client.streamed().length() > length);
  }
}
