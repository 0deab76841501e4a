package wakeline.health;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;

/** Decides when to look, one look at a time. Lives on the core loop. */
final class Poller {
  private static final Logger LOG = LoggerFactory.getLogger(Poller.class);

  static final Duration WATCHED = Duration.ofSeconds(5);
  static final Duration UNWATCHED = Duration.ofSeconds(60);

  /** The least time from one look to the next, so that a flapping link cannot cause a storm. */
  static final Duration BREATH = Duration.ofSeconds(1);

  /** Longer than a source's own deadlines together. */
  static final Duration OVERDUE = Duration.ofSeconds(90);

  private enum Phase {
    NEW,
    WAITING,
    LOOKING,
    CLOSED
  }

  private final Loop loop;
  private final Executor background;
  private final HealthSource source;
  private final Consumer<Report> reports;
  private final Set<Object> watchers = new HashSet<>();
  private Phase phase = Phase.NEW;
  private Cancellable timer = () -> {};
  private Duration rested = Duration.ZERO;
  private boolean askedAgain;
  private boolean outdated;

  Poller(Loop loop, Executor background, HealthSource source, Consumer<Report> reports) {
    this.loop = loop;
    this.background = background;
    this.source = source;
    this.reports = reports;
  }

  /** Returns false if it was closed first. */
  boolean start(Duration delay) {
    if (phase == Phase.NEW) {
      phase = Phase.WAITING;
      after(delay, this::look);
    }
    return phase != Phase.CLOSED;
  }

  void close() {
    phase = Phase.CLOSED;
    timer.cancel();
  }

  void add(Object watcher) {
    watchers.add(watcher);
    // Before the first look, it is the link that says when.
    if (!rested.isZero()) {
      lookSoon();
    }
  }

  void remove(Object watcher) {
    watchers.remove(watcher);
  }

  void lookSoon() {
    askedAgain = phase == Phase.LOOKING;
    if (phase == Phase.WAITING) {
      after(Durations.max(Duration.ZERO, rested.minus(loop.elapsed())), this::look);
    }
  }

  /** Also discards a look that is under way. */
  void lookAfresh() {
    outdated = phase == Phase.LOOKING;
    lookSoon();
  }

  private void look() {
    phase = Phase.LOOKING;
    after(OVERDUE, this::overdue);
    background.execute(
        () -> {
          Report report = read();
          loop.execute(() -> arrive(report));
        });
  }

  /** A read can hang, as on a dead mount, and the last report must not stay green meanwhile. */
  private void overdue() {
    after(UNWATCHED, this::overdue);
    outdated = true;
    askedAgain = true;
    reports.accept(
        Report.blind(
            loop.wall(), "Reading the evidence hangs.", "Check the gateway's machine and disk."));
  }

  private Report read() {
    try {
      return source.look();
    } catch (RuntimeException e) {
      // Not its message, which may quote the gateway's files.
      LOG.warn("A health source failed with {}", e.getClass().getName());
      return Report.blind(
          loop.wall(), "Wakeline failed while reading the evidence.", "Please report this.");
    }
  }

  private void arrive(Report report) {
    if (phase == Phase.CLOSED) {
      return;
    }
    boolean current = !outdated;
    phase = Phase.WAITING;
    rested = loop.elapsed().plus(BREATH);
    after(askedAgain ? BREATH : watchers.isEmpty() ? UNWATCHED : WATCHED, this::look);
    askedAgain = false;
    outdated = false;
    if (current) {
      reports.accept(report);
    }
  }

  private void after(Duration delay, Runnable task) {
    timer.cancel();
    timer = loop.schedule(delay, task);
  }
}
