package wakeline.chat.sync;

import static wakeline.loop.Durations.min;

import java.time.Duration;
import java.time.Instant;
import wakeline.chat.port.RemoteChat;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Decides when one chat needs a snapshot, and whether one is still valid when it arrives.
 *
 * <p>A snapshot has no place in the order of events. If a turn starts or ends, or a request comes,
 * while one is on its way, it is discarded and fetched again.
 */
final class SnapshotScheduler {
  private static final Duration MIN_POLL_DELAY = Duration.ofMillis(50);
  private static final Duration MAX_POLL_DELAY = Duration.ofSeconds(30);
  private static final Duration MAX_SNAPSHOT_AGE = Duration.ofSeconds(1);
  private static final Duration SILENCE_TIMEOUT = Duration.ofSeconds(4);
  private static final Duration END_POLL_INTERVAL = Duration.ofSeconds(15);

  private final Loop loop;
  private final RemoteChat remote;
  private final Runnable onChanged;
  private boolean stale = true;
  private boolean fetching;
  private boolean watching;
  private boolean backingOff;
  private Instant fetchedAt = Instant.EPOCH;
  private Duration pollDelay = MIN_POLL_DELAY;
  private Cancellable poll = Cancellable.NONE;
  private Cancellable silence = Cancellable.NONE;

  SnapshotScheduler(Loop loop, RemoteChat remote, Runnable onChanged) {
    this.loop = loop;
    this.remote = remote;
    this.onChanged = onChanged;
  }

  /** Returns whether the last snapshot, with the events since, is the state of the chat. */
  boolean isCurrent() {
    return !stale && !fetching;
  }

  /** Marks the local state as out of date, together with any snapshot that is on its way. */
  void invalidate() {
    stale = true;
    backingOff = false;
    pollDelay = MIN_POLL_DELAY;
    poll.cancel();
  }

  /** A snapshot that is on its way would undo what an event has just reported. */
  void discardPendingSnapshot() {
    stale |= fetching;
  }

  /** If another client can take the events, only a recent snapshot shows that the chat is idle. */
  boolean isTooOldToSendOn() {
    return isCurrent()
        && !remote.receivesAllEvents()
        && Duration.between(fetchedAt, loop.wall()).abs().compareTo(MAX_SNAPSHOT_AGE) >= 0;
  }

  /** Returns whether to fetch. If so, {@link #fetched} or {@link #failed} must follow. */
  boolean beginFetch() {
    if (!stale || fetching || backingOff) {
      return false;
    }
    poll.cancel();
    stale = false;
    fetching = true;
    return true;
  }

  /** Returns whether the snapshot that is being fetched has been overtaken. */
  boolean isStale() {
    return stale;
  }

  /** Returns whether the snapshot can be applied. */
  boolean fetched() {
    fetching = false;
    fetchedAt = loop.wall();
    return !stale;
  }

  void failed() {
    fetching = false;
    stale = true;
    backingOff = true;
    pollLater();
  }

  /** Schedules another snapshot, each time after twice as long. */
  void pollLater() {
    poll.cancel();
    poll =
        loop.schedule(
            pollDelay,
            () -> {
              stale = true;
              backingOff = false;
              onChanged.run();
            });
    pollDelay = min(pollDelay.multipliedBy(2), MAX_POLL_DELAY);
  }

  /**
   * Watches a running turn. If it falls silent, its events may be going to another socket. They are
   * taken back once, and after that only its end is polled for, so that two clients do not keep
   * taking them from each other.
   */
  void expectEvents() {
    watching = true;
    silence.cancel();
    silence =
        loop.schedule(
            SILENCE_TIMEOUT,
            () -> {
              watchForEnd();
              remote.checkEvents(this::refetch);
            });
  }

  /** A snapshot that shows a running turn is not an event, so it does not restart the timer. */
  void ensureWatching() {
    if (!watching) {
      expectEvents();
    }
  }

  void expectNothing() {
    watching = false;
    silence.cancel();
  }

  private void watchForEnd() {
    silence =
        loop.schedule(
            END_POLL_INTERVAL,
            () -> {
              watchForEnd();
              remote.isRunning(
                  result -> {
                    if (result instanceof CallResult.Ok<Boolean> running && !running.value()) {
                      refetch();
                    }
                  });
            });
  }

  private void refetch() {
    invalidate();
    onChanged.run();
  }
}
