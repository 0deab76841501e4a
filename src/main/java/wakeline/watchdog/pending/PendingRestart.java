package wakeline.watchdog.pending;

import static java.util.stream.Collectors.joining;

import java.util.List;
import wakeline.watchdog.Setting;
import wakeline.watchdog.TakesEffect;

/** Saved settings that wait for the same kind of restart and have the same status. */
public record PendingRestart(TakesEffect takesEffect, Status status, List<Setting> settings) {

  /** No gateway reports the values in force, so a restart is the most that can be known. */
  public enum Status {
    /** The process that ran at the save still does, or none does. */
    WAITING,
    /** No boot can be seen, or none that is known to be later than the save. */
    UNSEEN,
    RESTARTED
  }

  public String message() {
    String names = settings.stream().map(Setting::label).collect(joining(", "));
    String pending = "Restart pending: %s. In force %s.".formatted(names, takesEffect.when());
    return switch (status) {
      case WAITING -> pending;
      case UNSEEN -> pending + " Wakeline cannot see whether that has happened.";
      case RESTARTED ->
          "Restarted since saving: %s.%s"
              .formatted(
                  names,
                  takesEffect == TakesEffect.AT_REINSTALL
                      ? " In force only if “hermes gateway install --force” ran before that."
                      : "");
    };
  }
}
