package wakeline.watchdog;

import java.math.BigDecimal;
import java.util.List;

/** A value of a setting. Its string form is what a script reads and a person can type. */
public sealed interface SettingValue {

  record Flag(boolean on) implements SettingValue {
    @Override
    public String toString() {
      return Boolean.toString(on);
    }
  }

  /**
   * A number in the setting's own unit. Only a file, never a person, gives one that is not finite.
   */
  record Amount(double number) implements SettingValue {
    @Override
    public String toString() {
      return Double.isFinite(number)
          ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
          : Double.toString(number);
    }
  }

  record Text(String text) implements SettingValue {
    @Override
    public String toString() {
      return text;
    }
  }

  record Targets(List<WatchTarget> targets) implements SettingValue {
    @Override
    public String toString() {
      return TargetListFormat.write(targets.stream().map(WatchTarget::fields).toList());
    }
  }

  /** A setting with no default has this value while it is not set. */
  record None() implements SettingValue {
    @Override
    public String toString() {
      return "";
    }
  }
}
