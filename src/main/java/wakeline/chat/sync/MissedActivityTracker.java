package wakeline.chat.sync;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatListState.MissedActivity.Kind;
import wakeline.loop.Clock;

/** Tracks which events the user missed in a chat. */
final class MissedActivityTracker {
  /** A reply that ends during a shorter outage is not reported, because the user was watching. */
  private static final Duration MIN_ABSENCE = Duration.ofSeconds(10);

  private final Clock clock;
  private final Consumer<Kind> onMissed;
  private Instant lastSeen = Instant.EPOCH;
  private boolean away = true;

  MissedActivityTracker(Clock clock, Consumer<Kind> onMissed) {
    this.clock = clock;
    this.onMissed = onMissed;
  }

  void linkLost() {
    away = true;
  }

  /** Replayed events are part of the absence, so they do not count as seeing the chat. */
  void eventReceived() {
    if (!away) {
      lastSeen = clock.wall();
    }
  }

  void caughtUp() {
    away = false;
    eventReceived();
  }

  void turnEnded(TurnResult result) {
    missed(
        switch (result.ending()) {
          case ANSWERED -> result.blocked() ? Kind.BLOCKED : Kind.FINISHED;
          case STOPPED -> Kind.STOPPED;
          case FAILED -> Kind.FAILED;
          case CUT_OFF -> Kind.CUT_OFF;
          case UNKNOWN -> Kind.UNKNOWN;
        });
  }

  void missed(Kind kind) {
    if (away && lastSeen.plus(MIN_ABSENCE).isBefore(clock.wall())) {
      onMissed.accept(kind);
    }
  }
}
