package wakeline.watchdog;

import java.math.BigDecimal;

/** A valid value of a setting. Its string form is what a script reads and a person can type. */
public sealed interface Value {

  /** On or off. */
  record Flag(boolean on) implements Value {
    @Override
    public String toString() {
      return Boolean.toString(on);
    }
  }

  /** A finite number in the setting's own unit. */
  record Amount(double number) implements Value {
    @Override
    public String toString() {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
  }
}
