package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import wakeline.watchdog.ConfigStore.Support;

/** The catalogue's settings, as one reading of the file found them. */
public record Settings(List<SettingState> states, boolean hasComments) {

  public SettingState of(Setting setting) {
    return states.stream()
        .filter(state -> state.setting().equals(setting))
        .findFirst()
        .orElseThrow();
  }

  /** What to say before a save that puts the file's comments at risk. */
  public Optional<String> commentWarning() {
    return hasComments
        ? Optional.of("Hermes rewrites config.yaml when it saves, and may drop its comments.")
        : Optional.empty();
  }

  /** What to say if the gateway ignores any of these settings, or may do so. */
  public Optional<String> supportWarning(List<Setting> settings) {
    List<Setting> ignored = settings.stream().filter(s -> of(s).support() != Support.USED).toList();
    if (ignored.isEmpty()) {
      return Optional.empty();
    }
    String which =
        ignored.size() < settings.size()
            ? String.join(", ", ignored.stream().map(Setting::key).toList())
            : ignored.size() == 1 ? "this setting" : "these settings";
    return Optional.of(
        ignored.stream().anyMatch(s -> of(s).support() == Support.TOO_OLD)
            ? "This Hermes is too old to use "
                + which
                + ". What is saved has no effect until Hermes is updated."
            : "This Hermes may be too old to use "
                + which
                + ": versions before 0.20.6 can ignore what is saved.");
  }
}
