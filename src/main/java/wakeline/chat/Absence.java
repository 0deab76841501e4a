package wakeline.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import wakeline.chat.Overview.AwayItem.Kind;
import wakeline.loop.Clock;

/** Tells what one chat did unseen from what it did in plain view. */
final class Absence {
  /** A reply that ends during a shorter blip is no news: the user watched it happen. */
  private static final Duration NOTICEABLE = Duration.ofSeconds(10);

  private final Clock clock;
  private final Consumer<Kind> report;
  private Instant lastSeen = Instant.EPOCH;
  private boolean away = true;

  Absence(Clock clock, Consumer<Kind> report) {
    this.clock = clock;
    this.report = report;
  }

  void linkLost() {
    away = true;
  }

  /** Replayed events are part of the absence, so they do not count as seeing the chat. */
  void heard() {
    if (!away) {
      lastSeen = clock.wall();
    }
  }

  void caughtUp() {
    away = false;
    heard();
  }

  void finished(TurnResult result) {
    missed(
        switch (result.ending()) {
          case ANSWERED -> result.blocked() ? Kind.BLOCKED : Kind.FINISHED;
          case STOPPED -> Kind.STOPPED;
          case FAILED -> Kind.FAILED;
          case CUT_OFF -> Kind.CUT_OFF;
        });
  }

  void missed(Kind kind) {
    if (away && lastSeen.plus(NOTICEABLE).isBefore(clock.wall())) {
      report.accept(kind);
    }
  }
}
