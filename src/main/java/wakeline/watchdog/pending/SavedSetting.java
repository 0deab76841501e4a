package wakeline.watchdog.pending;

import java.time.Duration;
import java.time.Instant;

/**
 * A value that was saved, and what is known of its process since.
 *
 * @param previousValue the value that it replaced; going back to that needs no restart
 * @param boot the id of a process that is not known to have read the value, or else empty
 */
record SavedSetting(
    String key,
    String previousValue,
    String value,
    Instant at,
    String boot,
    RestartState restartState) {
  /** A start time comes from the server's clock, which is rounded to seconds and arrives late. */
  private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(5);

  /** The names are stored. */
  enum RestartState {
    /** Whatever runs may have started before the save or after it. */
    UNSURE,
    NOT_RESTARTED,
    RESTARTED
  }

  static SavedSetting during(
      BootState boot, String key, String previousValue, String value, Instant at) {
    return new SavedSetting(
        key,
        previousValue,
        value,
        at,
        boot instanceof BootState.Alive alive ? alive.id() : "",
        boot instanceof BootState.Unseen ? RestartState.UNSURE : RestartState.NOT_RESTARTED);
  }

  SavedSetting after(BootState seen) {
    if (restartState == RestartState.RESTARTED) {
      return this;
    }
    return switch (seen) {
      case BootState.Unseen() -> this;
      case BootState.Down() ->
          restartState == RestartState.UNSURE ? with("", RestartState.NOT_RESTARTED) : this;
      case BootState.Alive alive -> alive.id().equals(boot) ? this : afterAnother(alive);
    };
  }

  private SavedSetting afterAnother(BootState.Alive alive) {
    boolean older = alive.since().filter(it -> it.isBefore(at.minus(CLOCK_TOLERANCE))).isPresent();
    if (restartState == RestartState.UNSURE && boot.isEmpty()) {
      boolean newer = alive.since().filter(it -> it.isAfter(at.plus(CLOCK_TOLERANCE))).isPresent();
      return with(
          alive.id(),
          newer
              ? RestartState.RESTARTED
              : older ? RestartState.NOT_RESTARTED : RestartState.UNSURE);
    }
    // A check that began before the save can arrive after it.
    return older ? this : with(alive.id(), RestartState.RESTARTED);
  }

  private SavedSetting with(String id, RestartState now) {
    return new SavedSetting(key, previousValue, value, at, id, now);
  }
}
