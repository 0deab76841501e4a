package wakeline.ui.health;

import org.kordamp.ikonli.feather.Feather;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.Tone;

/** Gives each level of health and each event its badge. */
final class HealthBadges {
  static final Badge NOT_SET_UP = Badge.neutral("Not set up", Feather.MINUS_CIRCLE);

  private HealthBadges() {}

  static Badge of(HealthLevel level) {
    String text = level.title();
    return switch (level) {
      case RUNNING -> new Badge(text, Feather.CHECK_CIRCLE, Tone.GOOD);
      case STARTING -> new Badge(text, Feather.PLAY_CIRCLE, Tone.INFO);
      case RESTARTING -> new Badge(text, Feather.ROTATE_CW, Tone.WARN);
      case DEGRADED -> new Badge(text, Feather.ALERT_TRIANGLE, Tone.WARN);
      case STOPPED -> new Badge(text, Feather.STOP_CIRCLE, Tone.INFO);
      case UNKNOWN -> new Badge(text, Feather.EYE_OFF, Tone.BAD);
      case WEDGED -> new Badge(text, Feather.LOCK, Tone.BAD);
      case MISCONFIGURED -> new Badge(text, Feather.TOOL, Tone.BAD);
      case WATCHDOG_KILLED -> new Badge(text, Feather.SHIELD, Tone.BAD);
      case CRASHED -> new Badge(text, Feather.X_OCTAGON, Tone.BAD);
    };
  }

  static Badge of(HealthEvent.Kind kind) {
    return switch (kind) {
      case BOOT -> new Badge("Started", Feather.PLAY_CIRCLE, Tone.GOOD);
      case STOP -> of(HealthLevel.STOPPED);
      case CRASH -> of(HealthLevel.CRASHED);
      case WATCHDOG_KILL -> new Badge("Watchdog kill", Feather.SHIELD, Tone.BAD);
      case WEDGED -> of(HealthLevel.WEDGED);
      case BLIND -> new Badge("Unknown", Feather.EYE_OFF, Tone.WARN);
    };
  }
}
