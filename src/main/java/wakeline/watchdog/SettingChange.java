package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One edit of a setting.
 *
 * @param seen the setting as the user saw it, which reveals an edit that someone made meanwhile
 * @param wanted the new value, or nothing to remove the key and return to the default
 */
public record SettingChange(SettingState seen, Optional<SettingValue> wanted) {

  public static SettingChange set(SettingState seen, SettingValue value) {
    return value instanceof SettingValue.None
        ? reset(seen)
        : new SettingChange(seen, Optional.of(value));
  }

  public static SettingChange reset(SettingState seen) {
    return new SettingChange(seen, Optional.empty());
  }

  public Setting setting() {
    return seen.setting();
  }

  /** Returns a line with a minus for each removed key, and one with a plus for the new value. */
  public List<String> diff() {
    return Stream.concat(
            seen.written().stream().map(at -> "- " + at.path() + ": " + at.brief()),
            wanted.map(value -> "+ " + setting().key() + ": " + value).stream())
        .toList();
  }

  /** Returns the paths that must not be in the file afterwards. */
  public List<String> removals() {
    return wanted.isPresent() ? setting().aliases() : setting().paths();
  }

  boolean isAppliedIn(Settings settings) {
    SettingState now = settings.of(setting());
    return wanted.map(now::plainlySays).orElse(!now.isWritten());
  }

  /** Hermes leaves a value out of the file when it equals the default and was not there before. */
  boolean holdsIn(Settings settings) {
    return isAppliedIn(settings)
        || (!settings.of(setting()).isWritten()
            && settings.of(setting()).external().isEmpty()
            && wanted.equals(Optional.of(setting().defaultValue())));
  }
}
