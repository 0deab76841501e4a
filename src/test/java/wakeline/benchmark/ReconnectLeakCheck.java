package wakeline.benchmark;

import static java.time.Duration.ofMillis;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import wakeline.link.LinkTiming;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/** Replaces the socket under an open chat over and over, and looks for what is left behind. */
final class ReconnectLeakCheck {
  /** Enough to load every class and fill the link's timeline. */
  private static final int WARM_UP = 100;

  private static final double SILENT_SHARE = 0.2;

  /** Pools keep an idle thread or two. A leak would leave hundreds. */
  private static final int SPARE_THREADS = 3;

  private static final long SPARE_HEAP_KIB = 512;

  /** Short waits and no rate limit, since the default would allow one dial a second. */
  private static final LinkTiming HURRIED =
      new LinkTiming(
          ofMillis(30),
          LinkTiming.DEFAULT.deadAfter(),
          LinkTiming.DEFAULT.dialDeadline(),
          ofMillis(1),
          ofMillis(1),
          ofMillis(50),
          ofMillis(1));

  private record Level(int threads, int sockets, long heapKib) {}

  private ReconnectLeakCheck() {}

  static BenchmarkReport.Check run(RealHermes hermes, int reconnects)
      throws IOException, InterruptedException {
    try (var relay = FaultRelay.start(hermes.url());
        var client =
            new BlockingClient(ClientFactory.product(HURRIED), relay.url(), hermes.token())) {
      client.openNewChat();
      client.say("hello");
      Level before = levelAfter(WARM_UP, client, relay);
      Level after = levelAfter(reconnects, client, relay);
      return new BenchmarkReport.Check(
          BenchmarkPart.RECONNECTS,
          "%,d reconnects: threads %d to %d, sockets %d to %d, heap %,d to %,d KiB"
              .formatted(
                  reconnects,
                  before.threads(),
                  after.threads(),
                  before.sockets(),
                  after.sockets(),
                  before.heapKib(),
                  after.heapKib()),
          after.threads() <= before.threads() + SPARE_THREADS
              && after.sockets() <= before.sockets()
              && after.heapKib() <= before.heapKib() + SPARE_HEAP_KIB);
    }
  }

  private static Level levelAfter(int reconnects, BlockingClient client, FaultRelay relay)
      throws IOException, InterruptedException {
    for (int i = 0; i < reconnects; i++) {
      long generation = client.generation();
      // The silent ones come last, or a reset would close what they had leaked.
      if (i >= reconnects * (1 - SILENT_SHARE)) {
        relay.cut();
      } else {
        relay.reset();
      }
      client.awaitSocketAfter(generation);
      relay.release();
    }
    client.say("still there?");
    // The least of a few looks, since a hedge or the monitor may hold a socket for a moment.
    Level least = measure();
    for (int i = 0; i < 4; i++) {
      Thread.sleep(300);
      Level now = measure();
      least =
          new Level(
              Math.min(least.threads(), now.threads()),
              Math.min(least.sockets(), now.sockets()),
              Math.min(least.heapKib(), now.heapKib()));
    }
    return least;
  }

  private static Level measure() throws IOException {
    // Counted before the collection, which would close a socket that was dropped while open.
    int sockets = sockets();
    var memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return new Level(busyThreads(), sockets, memory.getHeapMemoryUsage().getUsed() / 1024);
  }

  /** Leaves out the pool's idle threads, which end by themselves after a minute. */
  private static int busyThreads() {
    return (int)
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !thread.getName().equals("wakeline-idle"))
            .count();
  }

  private static int sockets() throws IOException {
    int sockets = 0;
    try (var descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        try {
          sockets += Files.readSymbolicLink(descriptor).toString().startsWith("socket:") ? 1 : 0;
        } catch (NoSuchFileException _) {
          // Closed since it was listed.
        }
      }
    }
    return sockets;
  }
}
