package wakeline.health.progress;

import java.time.Duration;
import wakeline.chat.view.RunningTurn;
import wakeline.health.progress.TurnProgress.Stage;
import wakeline.loop.Durations;

/**
 * One turn's progress so far.
 *
 * @param stalled the time awake and connected since it last advanced
 */
record ProgressTracker(ProgressMarkers markers, Duration stalled) {
  static final ProgressTracker START = new ProgressTracker(ProgressMarkers.NONE, Duration.ZERO);

  /** Returns the tracker after another check, which came this much waking time after the last. */
  ProgressTracker after(RunningTurn turn, Duration awake) {
    ProgressMarkers now = ProgressMarkers.of(turn.steps());
    if (turn.waitsForUser() || now.isAheadOf(markers)) {
      return new ProgressTracker(now, Duration.ZERO);
    }
    return new ProgressTracker(now, turn.connected() ? stalled.plus(awake) : stalled);
  }

  TurnProgress progress(RunningTurn turn, ProgressLimits limits) {
    Stage stage = stage(turn, limits);
    return new TurnProgress(
        turn.chatId(),
        turn.number(),
        turn.title(),
        stage,
        stalled,
        markers.steps(),
        activity(turn));
  }

  private Stage stage(RunningTurn turn, ProgressLimits limits) {
    if (turn.waitsForUser()) {
      return Stage.WAITING;
    }
    if (Durations.reached(stalled, limits.stopAfter())) {
      return Stage.STOP_OFFERED;
    }
    if (Durations.reached(stalled, limits.holdAfter())) {
      return Stage.DEGRADED;
    }
    return turn.connected() ? Stage.ADVANCING : Stage.UNHEARD;
  }

  private String activity(RunningTurn turn) {
    if (!turn.connected()) {
      return "The connection is down, so Wakeline cannot see whether the turn makes progress.";
    }
    if (turn.waitsForUser()) {
      return "Hermes is waiting for your answer.";
    }
    if (markers.looping()) {
      String outcome = markers.lastFailed() ? "failed in the same way" : "given the same result";
      return "“%s” has %s %d times.".formatted(markers.lastTool(), outcome, markers.repeats() + 1);
    }
    return markers.runningTool().isEmpty()
        ? "The model is at work."
        : "“" + markers.runningTool() + "” is running.";
  }
}
