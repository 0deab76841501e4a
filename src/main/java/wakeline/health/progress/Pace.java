package wakeline.health.progress;

import java.time.Duration;
import wakeline.chat.RunningTurn;
import wakeline.health.progress.TurnProgress.Stage;
import wakeline.loop.Durations;

/**
 * One turn's progress so far.
 *
 * @param stalled how long we have listened to it since it last advanced
 */
record Pace(Traces traces, Duration stalled) {
  static final Pace START = new Pace(Traces.NONE, Duration.ZERO);

  /** The pace after another look, which came this much waking time after the last. */
  Pace after(RunningTurn turn, Duration awake) {
    Traces now = Traces.of(turn.steps());
    if (turn.waitsForUser() || now.advanceOn(traces)) {
      return new Pace(now, Duration.ZERO);
    }
    return new Pace(now, turn.heard() ? stalled.plus(awake) : stalled);
  }

  TurnProgress judge(RunningTurn turn, ProgressLimits limits) {
    Stage stage = stage(turn, limits);
    return new TurnProgress(
        turn.chatId(), turn.number(), turn.title(), stage, stalled, traces.steps(), doing(turn));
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
    return turn.heard() ? Stage.ADVANCING : Stage.UNHEARD;
  }

  private String doing(RunningTurn turn) {
    if (!turn.heard()) {
      return "The link is down, and this time does not count against it.";
    }
    if (turn.waitsForUser()) {
      return "It is waiting for your answer.";
    }
    if (traces.looping()) {
      String outcome = traces.lastFailed() ? "failed in the same way" : "given the same result";
      return "“%s” has %s %d times.".formatted(traces.lastTool(), outcome, traces.repeats() + 1);
    }
    return traces.runningTool().isEmpty()
        ? "The model is at work."
        : "“" + traces.runningTool() + "” is running.";
  }
}
