package wakeline.watchdog;

import java.util.Optional;

/**
 * One edit.
 *
 * @param seen the setting as the user saw it, by which an edit made meanwhile is noticed
 * @param wanted the new value, or none to remove the key and return to the default
 */
public record Change(SettingState seen, Optional<Value> wanted) {

  public static Change set(SettingState seen, Value value) {
    return new Change(seen, Optional.of(value));
  }

  public static Change reset(SettingState seen) {
    return new Change(seen, Optional.empty());
  }

  public Setting setting() {
    return seen.setting();
  }

  boolean isMadeIn(Settings settings) {
    SettingState now = settings.of(setting());
    return wanted.map(now::plainlySays).orElse(!now.isWritten());
  }

  /** Hermes leaves a value out of the file when it equals the default and was not there before. */
  boolean holdsIn(Settings settings) {
    return isMadeIn(settings)
        || (!settings.of(setting()).isWritten()
            && wanted.equals(Optional.of(setting().byDefault())));
  }
}
