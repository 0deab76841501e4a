package wakeline.watchdog;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The catalogue's settings, as one reading of the file found them.
 *
 * @param source a sentence on where they were read and how they would be saved
 * @param announcement what else a save would do, which the user must see first
 * @param context keys outside the catalogue that a forecast needs, by dotted path
 * @param loss what a save would drop from the file, which the user must agree to first
 * @param changedSinceStart whether the gateway's file is known to be newer than the gateway
 */
public record Settings(
    List<SettingState> states,
    String source,
    Optional<String> announcement,
    Map<String, SettingValue> context,
    Optional<String> loss,
    boolean changedSinceStart) {

  /** Creates the settings of a config from which a save drops nothing. */
  public Settings(
      List<SettingState> states,
      String source,
      Optional<String> announcement,
      Map<String, SettingValue> context) {
    this(states, source, announcement, context, Optional.empty(), false);
  }

  /** Returns what to show until the file has been read. */
  public static Settings defaults(SettingsCatalogue catalogue) {
    return new Settings(
        catalogue.settings().stream().map(SettingState::unset).toList(),
        "",
        Optional.empty(),
        Map.of());
  }

  public SettingState of(Setting setting) {
    return states.stream()
        .filter(state -> state.setting().equals(setting))
        .findFirst()
        .orElseThrow();
  }

  /** Returns what to say if the gateway ignores any of these settings, or may do so. */
  public Optional<String> supportWarning(List<Setting> settings) {
    List<Setting> ignored = settings.stream().filter(s -> of(s).support().isInDoubt()).toList();
    if (ignored.isEmpty()) {
      return Optional.empty();
    }
    String which =
        ignored.size() < settings.size()
            ? String.join(
                ", ",
                ignored.stream().map(it -> "“" + it.label() + "” (" + it.key() + ")").toList())
            : ignored.size() == 1 ? "this setting" : "these settings";
    return Optional.of(
        ignored.stream().anyMatch(s -> of(s).support() == SettingSupport.TOO_OLD)
            ? "This Hermes is too old to use "
                + which
                + ". What is saved has no effect until Hermes is updated."
            : "This Hermes may be too old to use "
                + which
                + ": versions before 0.20.6 can ignore what is saved.");
  }
}
