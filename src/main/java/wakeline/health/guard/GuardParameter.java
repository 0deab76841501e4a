package wakeline.health.guard;

import java.util.Locale;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Seconds;

/** The guard's numeric settings. This one list drives the form, the flags and what is stored. */
@SuppressWarnings("ImmutableEnumChecker") // Every ValueType is a record of constants.
public enum GuardParameter {
  INTERVAL("Check every", new Seconds(5, 86_400), 60, "s"),
  PORT_TIMEOUT("A port must accept within", new Seconds(1, 60), 2, "s"),
  LEASE_STALE("A lease is stale after", new Seconds(5, 86_400), 60, "s"),
  ESCALATE_AFTER("Raise the alarm after", new Count(1, 1000), 6, "failed checks"),
  RESTART_AFTER("Restart after", new Count(1, 1000), 3, "failed checks"),
  COOLDOWN("Restart at most once in", new Seconds(10, 86_400), 300, "s"),
  GIVE_UP_AFTER("Give up after", new Count(1, 1000), 3, "restarts");

  private final String label;
  private final ValueType type;
  private final int defaultValue;
  private final String unit;

  GuardParameter(String label, ValueType type, int defaultValue, String unit) {
    this.label = label;
    this.type = type;
    this.defaultValue = defaultValue;
    this.unit = unit;
  }

  /** Returns its name in flags and in the database, such as {@code port-timeout}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String label() {
    return label;
  }

  public String unit() {
    return unit;
  }

  public ValueType type() {
    return type;
  }

  public int defaultValue() {
    return defaultValue;
  }

  /**
   * Reads a value as people type it.
   *
   * @throws IllegalArgumentException with a message that names the range
   */
  public double parse(String typed) {
    return ((SettingValue.Amount) type.parse(typed)).number();
  }
}
