package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One setting in one reading of the file: what is written, what the gateway would use, and why.
 *
 * @param written the key and its aliases, as far as they are in the file, the strongest first
 * @param fromFile what the file alone would give a gateway that knows the setting
 * @param fileNote why that is not what the key seems to say, if that is so
 * @param external what decides in place of the file, if anything does
 * @param caveats sentences on where the value is kept, and on what could not be seen
 */
public record SettingState(
    Setting setting,
    SettingSupport support,
    List<Written> written,
    SettingValue fromFile,
    Optional<String> fileNote,
    Optional<ExternalValue> external,
    List<String> caveats) {

  /** Creates the state of a setting that the file alone decides. */
  public SettingState(
      Setting setting,
      SettingSupport support,
      List<Written> written,
      SettingValue fromFile,
      Optional<String> fileNote) {
    this(setting, support, written, fromFile, fileNote, Optional.empty(), List.of());
  }

  /**
   * The value that is written at one path.
   *
   * @param brief a few words for the user
   * @param exact differs whenever the value does, and is never shown
   */
  public record Written(String path, String brief, String exact) {}

  /** Returns the state of a setting that the file leaves out. */
  public static SettingState unset(Setting setting) {
    return new SettingState(
        setting, SettingSupport.USED, List.of(), setting.defaultValue(), Optional.empty());
  }

  /** Returns the state of a setting that the gateway takes as it is written. */
  public static SettingState of(Setting setting, SettingValue value) {
    var written = new Written(setting.key(), value.toString(), value.toString());
    return new SettingState(
        setting, SettingSupport.USED, List.of(written), value, Optional.empty());
  }

  /**
   * Returns what the gateway would use after its next start. It is only a guess unless {@link
   * #isKnown}.
   */
  public SettingValue effective() {
    return external.flatMap(ExternalValue::value).orElse(fromFile);
  }

  public boolean isKnown() {
    return external.map(it -> it.value().isPresent()).orElse(true);
  }

  /** Returns whether no save can change the value. */
  public boolean isOverridden() {
    return external.filter(ExternalValue::overridesFile).isPresent();
  }

  /** Returns why the gateway would not use what the key seems to say, if that is so. */
  public Optional<String> discrepancy() {
    return external.map(ExternalValue::reason).or(() -> fileNote);
  }

  public SettingState withExternal(Optional<ExternalValue> value) {
    return new SettingState(
        setting, support, written, fromFile, fileNote, value.or(() -> external), caveats);
  }

  public SettingState withCaveat(Optional<String> caveat) {
    List<String> all = Stream.concat(caveat.stream(), caveats.stream()).toList();
    return new SettingState(setting, support, written, fromFile, fileNote, external, all);
  }

  /** Returns whether the key or an alias of it is in the file. */
  public boolean isWritten() {
    return !written.isEmpty();
  }

  /** Returns what the file says, in a few words. */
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

  /** Returns whether the key itself gives this value, with nothing in the file in its way. */
  boolean plainlySays(SettingValue value) {
    return isWritten() && fileNote.isEmpty() && fromFile.equals(value);
  }
}
