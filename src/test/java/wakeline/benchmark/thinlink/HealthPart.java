package wakeline.benchmark.thinlink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import wakeline.app.Main;
import wakeline.rig.FaultRelay;
import wakeline.rig.LinkShape;

/** Times {@code wakeline health --url} as a process, on a thin link that stalls. */
final class HealthPart {
  private static final Duration STALL = Duration.ofSeconds(2);
  private static final int TRIALS = 5;
  private static final LinkShape STALLING =
      LinkShape.THIN.withStalls(STALL, STALL.multipliedBy(TRIALS));

  private HealthPart() {}

  /** Each trial starts one stall's length later in the cycle, so together they meet every point. */
  static void measure(PartContext context) throws Exception {
    int expected = runCommand(context, context.relay());
    List<Duration> times = new ArrayList<>();
    List<Integer> connections = new ArrayList<>();
    for (int trial = 0; trial < TRIALS; trial++) {
      FaultRelay relay = context.relay();
      relay.shape(STALLING);
      Thread.sleep(STALL.multipliedBy(trial));
      long start = System.nanoTime();
      assertThat(runCommand(context, relay))
          .as("the exit code, as on loopback")
          .isEqualTo(expected);
      times.add(ShapedClient.since(start));
      connections.add(relay.traffic().connections());
    }
    var samples = new Samples<>(times);
    context.report(
        Figure.time(
                "`health --url`, thin with stalls, the worst of 5",
                samples.percentile(100),
                Duration.ofSeconds(8))
            .with(
                "median "
                    + Figure.seconds(samples.median())
                    + ", at most "
                    + Collections.max(connections)
                    + " connections"));
  }

  private static int runCommand(PartContext context, FaultRelay relay)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        AppJvm.command(
            Main.class, context.temporaryFolder(), "health", "--url", relay.url().toString());
    command.environment().put("WAKELINE_TOKEN", context.hermes().token());
    return command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor();
  }
}
