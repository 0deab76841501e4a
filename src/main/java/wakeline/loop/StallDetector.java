package wakeline.loop;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when one of the app's own threads stops taking tasks. It counts missed probes and never
 * measures time: a sleep of any length suspends the watcher too, and costs one miss at most.
 */
public final class StallDetector {
  static final Duration INTERVAL = Duration.ofSeconds(2);
  static final int MAX_MISSES = 3;
  private static final Logger LOG = LoggerFactory.getLogger(StallDetector.class);

  private final Loop loop;
  private final List<Watched> watched = new CopyOnWriteArrayList<>();
  private final Publisher<List<String>> stalled = new Publisher<>(List.of());

  /** Starts watching from a loop that nothing else uses. */
  public StallDetector(Loop loop) {
    this.loop = loop;
    loop.schedule(INTERVAL, this::probeAll);
  }

  public Cancellable watch(String name, Executor thread) {
    var entry = new Watched(name, thread);
    watched.add(entry);
    return () -> watched.remove(entry);
  }

  /** The names of the stalled threads. Listeners run on the watcher's thread. */
  public Published<List<String>> stalled() {
    return stalled;
  }

  private void probeAll() {
    // The next round is scheduled first, so that a thread which rejects its probe cannot end the
    // watch.
    loop.schedule(INTERVAL, this::probeAll);
    watched.forEach(Watched::probe);
    stalled.set(watched.stream().filter(it -> it.misses >= MAX_MISSES).map(it -> it.name).toList());
  }

  private static String allStacks() {
    var dump = new StringBuilder();
    for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
      dump.append("\n\"")
          .append(thread.getThreadName())
          .append("\" ")
          .append(thread.getThreadState());
      if (thread.getLockOwnerName() != null) {
        dump.append(", waiting for \"").append(thread.getLockOwnerName()).append('"');
      }
      for (StackTraceElement frame : thread.getStackTrace()) {
        dump.append("\n\tat ").append(frame);
      }
    }
    return dump.toString();
  }

  private static final class Watched {
    private final String name;
    private final Executor thread;
    private final AtomicBoolean answered = new AtomicBoolean(true);
    private int misses;

    Watched(String name, Executor thread) {
      this.name = name;
      this.thread = thread;
    }

    void probe() {
      if (answered.compareAndSet(true, false)) {
        if (misses >= MAX_MISSES) {
          LOG.warn("The {} responds again", name);
        }
        misses = 0;
        thread.execute(() -> answered.set(true));
      } else if (++misses == MAX_MISSES) {
        LOG.error("The {} missed {} probes in a row. All stacks:{}", name, MAX_MISSES, allStacks());
      }
    }
  }
}
