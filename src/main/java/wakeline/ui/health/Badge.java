package wakeline.ui.health;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.HealthEvent;
import wakeline.health.Verdict;
import wakeline.ui.kit.Tone;

/** A state as a word, an icon and a colour, so that no one of them has to stand alone. */
record Badge(String word, Ikon icon, Tone tone) {

  static Badge of(Verdict verdict) {
    String word = verdict.title();
    return switch (verdict) {
      case RUNNING -> new Badge(word, Feather.CHECK_CIRCLE, Tone.GOOD);
      case STARTING -> new Badge(word, Feather.PLAY_CIRCLE, Tone.INFO);
      case RESTARTING -> new Badge(word, Feather.ROTATE_CW, Tone.WARN);
      case DEGRADED -> new Badge(word, Feather.ALERT_TRIANGLE, Tone.WARN);
      case STOPPED -> new Badge(word, Feather.STOP_CIRCLE, Tone.INFO);
      case UNKNOWN -> new Badge(word, Feather.EYE_OFF, Tone.BAD);
      case WEDGED -> new Badge(word, Feather.LOCK, Tone.BAD);
      case MISCONFIGURED -> new Badge(word, Feather.TOOL, Tone.BAD);
      case WATCHDOG_KILLED -> new Badge(word, Feather.SHIELD, Tone.BAD);
      case CRASHED -> new Badge(word, Feather.X_OCTAGON, Tone.BAD);
    };
  }

  static Badge of(HealthEvent.Kind kind) {
    return switch (kind) {
      case BOOT -> new Badge("Started", Feather.PLAY_CIRCLE, Tone.GOOD);
      case STOP -> of(Verdict.STOPPED);
      case CRASH -> of(Verdict.CRASHED);
      case WATCHDOG_KILL -> new Badge("Watchdog kill", Feather.SHIELD, Tone.BAD);
      case WEDGED -> of(Verdict.WEDGED);
      case BLIND -> new Badge("Not seen", Feather.EYE_OFF, Tone.WARN);
    };
  }

  /** For what is neither good nor bad. */
  static Badge plain(String word, Ikon icon) {
    return new Badge(word, icon, Tone.INFO);
  }
}
