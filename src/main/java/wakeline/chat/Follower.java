package wakeline.chat;

import static wakeline.loop.Durations.min;

import java.time.Duration;
import java.time.Instant;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Decides when one chat needs a snapshot, and whether one is still good when it arrives.
 *
 * <p>A snapshot has no place in the order of events. So one that was overtaken by a turn's start or
 * end, or by a request, is thrown away and fetched again, and never merged by guesswork.
 */
final class Follower {
  private static final Duration FIRST_POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_POLL = Duration.ofSeconds(30);
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(1);
  private static final Duration SILENCE = Duration.ofSeconds(4);
  private static final Duration LONG_SILENCE = Duration.ofSeconds(15);

  private final Loop loop;
  private final RemoteChat remote;
  private final Runnable changed;
  private boolean stale = true;
  private boolean fetching;
  private boolean watching;
  private boolean resting;
  private Instant fetchedAt = Instant.EPOCH;
  private Duration pollAfter = FIRST_POLL;
  private Cancellable poll = Cancellable.NONE;
  private Cancellable silence = Cancellable.NONE;

  Follower(Loop loop, RemoteChat remote, Runnable changed) {
    this.loop = loop;
    this.remote = remote;
    this.changed = changed;
  }

  /** Whether the last snapshot, with the events since, is the state of the chat. */
  boolean isCurrent() {
    return !stale && !fetching;
  }

  /** What we hold is out of date, as is any snapshot on its way. */
  void invalidate() {
    stale = true;
    resting = false;
    pollAfter = FIRST_POLL;
    poll.cancel();
  }

  /** A snapshot on its way would undo what an event has just said. */
  void overtaken() {
    stale |= fetching;
  }

  /** Where another client can take the events, idle is only known of a moment ago. */
  boolean isTooOldToSendOn() {
    return isCurrent()
        && !remote.hearsEverything()
        && Duration.between(fetchedAt, loop.wall()).abs().compareTo(TRUSTED_FOR) >= 0;
  }

  /** Whether to fetch now; if so, {@link #fetched} must follow. */
  boolean beginFetch() {
    if (!stale || fetching || resting) {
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
    resting = true;
    pollLater();
  }

  /** Asks again by and by, each time after twice as long. */
  void pollLater() {
    poll.cancel();
    poll =
        loop.schedule(
            pollAfter,
            () -> {
              stale = true;
              resting = false;
              changed.run();
            });
    pollAfter = min(pollAfter.multipliedBy(2), LONGEST_POLL);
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
            SILENCE,
            () -> {
              watchForEnd();
              if (!remote.hearsEverything()) {
                refetch();
              }
            });
  }

  /** A snapshot shows a turn running. That is no event, so it ends no silence. */
  void keepWatch() {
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
            LONG_SILENCE,
            () -> {
              watchForEnd();
              remote.isRunning(
                  outcome -> {
                    if (outcome instanceof CallResult.Ok<Boolean> running && !running.value()) {
                      refetch();
                    }
                  });
            });
  }

  private void refetch() {
    invalidate();
    changed.run();
  }
}
