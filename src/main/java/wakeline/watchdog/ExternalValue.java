package wakeline.watchdog;

import java.util.Optional;

/**
 * The source of a setting's value when the config file alone does not decide it.
 *
 * @param value empty if it cannot be known
 * @param reason sentences that say where the value comes from
 * @param overridesFile whether it stays in force whatever a save writes
 */
public record ExternalValue(Optional<SettingValue> value, String reason, boolean overridesFile) {

  public static ExternalValue unknown(String reason) {
    return new ExternalValue(Optional.empty(), reason, false);
  }
}
