package wakeline.watchdog.pending;

import java.time.Duration;
import java.time.Instant;

/**
 * A value that was saved, and what is known of its process since.
 *
 * @param was the value that it replaced, after which a return needs no restart
 * @param boot the id of a process that is not known to have read it; empty if there is none
 */
record Saved(String key, String was, String value, Instant at, String boot, Knowledge knowledge) {
  /** A start time comes from the server's clock, which is told to the second and read late. */
  private static final Duration BLUR = Duration.ofSeconds(5);

  /** The names are stored. */
  enum Knowledge {
    /** Whatever runs may have started before the save or after it. */
    UNSURE,
    NOT_RESTARTED,
    RESTARTED
  }

  static Saved during(Boot boot, String key, String was, String value, Instant at) {
    return new Saved(
        key,
        was,
        value,
        at,
        boot instanceof Boot.Alive alive ? alive.id() : "",
        boot instanceof Boot.Unseen ? Knowledge.UNSURE : Knowledge.NOT_RESTARTED);
  }

  Saved after(Boot seen) {
    if (knowledge == Knowledge.RESTARTED) {
      return this;
    }
    return switch (seen) {
      case Boot.Unseen() -> this;
      case Boot.Down() ->
          knowledge == Knowledge.UNSURE ? knowing("", Knowledge.NOT_RESTARTED) : this;
      case Boot.Alive alive -> alive.id().equals(boot) ? this : afterAnother(alive);
    };
  }

  private Saved afterAnother(Boot.Alive alive) {
    boolean older = alive.since().filter(it -> it.isBefore(at.minus(BLUR))).isPresent();
    if (knowledge == Knowledge.UNSURE && boot.isEmpty()) {
      boolean newer = alive.since().filter(it -> it.isAfter(at.plus(BLUR))).isPresent();
      return knowing(
          alive.id(),
          newer ? Knowledge.RESTARTED : older ? Knowledge.NOT_RESTARTED : Knowledge.UNSURE);
    }
    // A look that began before the save can arrive after it.
    return older ? this : knowing(alive.id(), Knowledge.RESTARTED);
  }

  private Saved knowing(String id, Knowledge now) {
    return new Saved(key, was, value, at, id, now);
  }
}
