package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One edit.
 *
 * @param seen the setting as the user saw it, by which an edit made meanwhile is noticed
 * @param wanted the new value, or none to remove the key and return to the default
 */
public record Change(SettingState seen, Optional<Value> wanted) {

  public static Change set(SettingState seen, Value value) {
    return value instanceof Value.None ? reset(seen) : new Change(seen, Optional.of(value));
  }

  public static Change reset(SettingState seen) {
    return new Change(seen, Optional.empty());
  }

  public Setting setting() {
    return seen.setting();
  }

  /** The keys that go, each after a minus, and the one that comes, after a plus. */
  public List<String> diff() {
    return Stream.concat(
            seen.written().stream().map(at -> "- " + at.path() + ": " + at.brief()),
            wanted.map(value -> "+ " + setting().key() + ": " + value).stream())
        .toList();
  }

  /** The paths that must not be in the file afterwards. */
  List<String> removals() {
    return wanted.isPresent() ? setting().twins() : setting().paths();
  }

  boolean isMadeIn(Settings settings) {
    SettingState now = settings.of(setting());
    return wanted.map(now::plainlySays).orElse(!now.isWritten());
  }

  /** Hermes leaves a value out of the file when it equals the default and was not there before. */
  boolean holdsIn(Settings settings) {
    return isMadeIn(settings)
        || (!settings.of(setting()).isWritten()
            && settings.of(setting()).external().isEmpty()
            && wanted.equals(Optional.of(setting().byDefault())));
  }
}
