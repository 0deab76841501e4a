package wakeline.chat.sync;

import static wakeline.loop.Durations.min;

import java.time.Duration;
import java.time.Instant;
import wakeline.chat.port.RemoteChat;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Decides when one chat needs a snapshot, and whether one is still good when it arrives.
 *
 * <p>A snapshot has no place in the order of events. So one that was overtaken by a turn's start or
 * end, or by a request, is thrown away and fetched again, and never merged by guesswork.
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

  /** Whether the last snapshot, with the events since, is the state of the chat. */
  boolean isCurrent() {
    return !stale && !fetching;
  }

  /** What we hold is out of date, as is any snapshot on its way. */
  void invalidate() {
    stale = true;
    backingOff = false;
    pollDelay = MIN_POLL_DELAY;
    poll.cancel();
  }

  /** A snapshot on its way would undo what an event has just said. */
  void discardPendingSnapshot() {
    stale |= fetching;
  }

  /** Where another client can take the events, idle is only known of a moment ago. */
  boolean isTooOldToSendOn() {
    return isCurrent()
        && !remote.receivesAllEvents()
        && Duration.between(fetchedAt, loop.wall()).abs().compareTo(MAX_SNAPSHOT_AGE) >= 0;
  }

  /** Whether to fetch now; if so, {@link #fetched} must follow. */
  boolean beginFetch() {
    if (!stale || fetching || backingOff) {
      return false;
    }
    poll.cancel();
    stale = false;
    fetching = true;
    return true;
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

  /** Asks again by and by, each time after twice as long. */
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
   * A turn runs. If it falls silent, its events may be going to another socket: take them back
   * once, and after that only watch for its end, so that two clients do not fight over it.
   */
  void expectEvents() {
    watching = true;
    silence.cancel();
    silence =
        loop.schedule(
            SILENCE_TIMEOUT,
            () -> {
              watchForEnd();
              if (!remote.receivesAllEvents()) {
                refetch();
              }
            });
  }

  /** A snapshot shows a turn running. That is no event, so it ends no silence. */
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
