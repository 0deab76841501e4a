package wakeline.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.random.RandomGenerator;
import wakeline.rig.RealHermes;

/** One way to lose the link, and what is timed afterwards. */
interface RecoveryScenario {
  /** One client with its own relay and chat, whose trials run one after another. */
  interface Lane {
    Duration trial(RandomGenerator random) throws IOException, InterruptedException;
  }

  BenchmarkPart part();

  /** For Wakeline's 95th percentile with no added latency. */
  Duration goal();

  /** The most lanes that share this contender's trials at one round trip. */
  int lanes(Contender contender);

  /** Returns once the lane's chat has had its first answer. */
  Lane open(RealHermes hermes, TrialSetup setup, Resources resources)
      throws IOException, InterruptedException;

  static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  static void pause(RandomGenerator random, Duration min, Duration max)
      throws InterruptedException {
    Thread.sleep(random.nextLong(min.toMillis(), max.toMillis()));
  }
}
