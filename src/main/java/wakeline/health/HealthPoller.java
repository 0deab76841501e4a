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

/** Decides when to poll, and runs one poll at a time. It lives on the core loop. */
final class HealthPoller {
  private static final Logger LOG = LoggerFactory.getLogger(HealthPoller.class);

  static final Duration WATCHED_INTERVAL = Duration.ofSeconds(5);
  static final Duration UNWATCHED_INTERVAL = Duration.ofSeconds(60);

  /** This keeps a flapping link from causing a storm of polls. */
  static final Duration MIN_INTERVAL = Duration.ofSeconds(1);

  /** This is longer than all of a source's own timeouts together. */
  static final Duration CHECK_TIMEOUT = Duration.ofSeconds(90);

  private enum Phase {
    NEW,
    WAITING,
    CHECKING,
    CLOSED
  }

  private final Loop loop;
  private final Executor background;
  private final HealthSource source;
  private final Consumer<HealthReport> listener;
  private final Set<Object> watchers = new HashSet<>();
  private Phase phase = Phase.NEW;
  private Cancellable timer = Cancellable.NONE;
  private Duration earliestNext = Duration.ZERO;
  private boolean askedAgain;
  private boolean outdated;

  HealthPoller(
      Loop loop, Executor background, HealthSource source, Consumer<HealthReport> listener) {
    this.loop = loop;
    this.background = background;
    this.source = source;
    this.listener = listener;
  }

  /** Returns false if it was closed first. */
  boolean start(Duration delay) {
    loop.assertOnLoop();
    if (phase == Phase.NEW) {
      phase = Phase.WAITING;
      schedule(delay, this::poll);
    }
    return phase != Phase.CLOSED;
  }

  void close() {
    phase = Phase.CLOSED;
    timer.cancel();
  }

  void addWatcher(Object watcher) {
    watchers.add(watcher);
    // The link decides when the first poll happens.
    if (!earliestNext.isZero()) {
      pollSoon();
    }
  }

  void removeWatcher(Object watcher) {
    watchers.remove(watcher);
  }

  boolean isChecking() {
    return phase == Phase.CHECKING;
  }

  void pollSoon() {
    loop.assertOnLoop();
    askedAgain = phase == Phase.CHECKING;
    if (phase == Phase.WAITING) {
      schedule(Durations.max(Duration.ZERO, earliestNext.minus(loop.elapsed())), this::poll);
    }
  }

  /** Discards a poll that is under way, and starts another. */
  void discardAndPoll() {
    outdated = phase == Phase.CHECKING;
    pollSoon();
  }

  private void poll() {
    phase = Phase.CHECKING;
    schedule(CHECK_TIMEOUT, this::onTimeout);
    background.execute(
        () -> {
          HealthReport report = read();
          loop.execute(() -> onReport(report));
        });
  }

  /** A read can hang, as on a dead mount, and the last report must not stay green meanwhile. */
  private void onTimeout() {
    schedule(UNWATCHED_INTERVAL, this::onTimeout);
    outdated = true;
    askedAgain = true;
    listener.accept(
        HealthReport.blind(
            loop.wall(),
            "The health check has not finished, because reading the gateway's files hangs.",
            "Check the gateway's machine and disk."));
  }

  private HealthReport read() {
    try {
      return source.check();
    } catch (RuntimeException e) {
      // The message is not logged, because it may quote the gateway's files.
      LOG.warn("A health source failed with {}", e.getClass().getName());
      return HealthReport.blind(
          loop.wall(),
          "The health check failed, because of an error in Wakeline.",
          "Please report this.");
    }
  }

  private void onReport(HealthReport report) {
    if (phase == Phase.CLOSED) {
      return;
    }
    boolean current = !outdated;
    phase = Phase.WAITING;
    earliestNext = loop.elapsed().plus(MIN_INTERVAL);
    schedule(
        askedAgain ? MIN_INTERVAL : watchers.isEmpty() ? UNWATCHED_INTERVAL : WATCHED_INTERVAL,
        this::poll);
    askedAgain = false;
    outdated = false;
    if (current) {
      listener.accept(report);
    }
  }

  private void schedule(Duration delay, Runnable task) {
    timer.cancel();
    timer = loop.schedule(delay, task);
  }
}
