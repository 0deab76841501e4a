package wakeline.watchdog.pending;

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
    String names = names();
    String process =
        takesEffect == TakesEffect.AT_SERVER_RESTART ? "chat server" : "gateway service";
    String pending = "Your change to %s applies %s.".formatted(names, takesEffect.when());
    return switch (status) {
      case WAITING -> pending;
      case UNSEEN -> pending + " Wakeline cannot see whether that has happened.";
      case RESTARTED ->
          "The %s has restarted since you changed %s%s"
              .formatted(
                  process,
                  names,
                  takesEffect == TakesEffect.AT_REINSTALL
                      ? ". The change applies only if you ran “hermes gateway install --force” first."
                      : ", so the change should now apply.");
    };
  }

  private String names() {
    List<String> quoted = settings.stream().map(it -> "“" + it.label() + "”").toList();
    return quoted.size() == 1
        ? quoted.getFirst()
        : String.join(", ", quoted.subList(0, quoted.size() - 1)) + " and " + quoted.getLast();
  }
}
