package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import wakeline.watchdog.ConfigStore.Support;

/**
 * One setting in one reading of the file: what is written, what the gateway would use, and why.
 *
 * @param written the key and its twins, as far as they are in the file, the strongest first
 * @param effective what a gateway that knows the setting would use after its next start
 * @param discrepancy why the gateway would not use what the key seems to say, if that is so
 */
public record SettingState(
    Setting setting,
    Support support,
    List<Written> written,
    Value effective,
    Optional<String> discrepancy) {

  /**
   * What stands at one path.
   *
   * @param brief a few words for the user
   * @param exact differs whenever the value does, and is never shown
   */
  public record Written(String path, String brief, String exact) {}

  /** A setting that the file leaves out. */
  public static SettingState unset(Setting setting) {
    return new SettingState(
        setting, Support.USED, List.of(), setting.byDefault(), Optional.empty());
  }

  /** A setting that the gateway takes as it is written. */
  public static SettingState of(Setting setting, Value value) {
    var written = new Written(setting.key(), value.toString(), value.toString());
    return new SettingState(setting, Support.USED, List.of(written), value, Optional.empty());
  }

  /** Whether the key or a twin of it is in the file. */
  public boolean isWritten() {
    return !written.isEmpty();
  }

  /** What the file says, in a few words. */
  public String inFile() {
    return written.isEmpty()
        ? "not set"
        : written.stream()
            .map(at -> at.brief() + (at.path().equals(setting.key()) ? "" : " (top level)"))
            .collect(Collectors.joining(", "));
  }

  boolean isWrittenLike(SettingState other) {
    return written.equals(other.written);
  }

  /** Whether the key itself gives this value, with nothing in the way. */
  boolean plainlySays(Value value) {
    return isWritten() && discrepancy.isEmpty() && effective.equals(value);
  }
}
