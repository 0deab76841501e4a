package wakeline.hermes.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.watchdog.ExternalValue;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingState.Written;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.yaml.UnsafeConfigException;
import wakeline.watchdog.yaml.YamlDocument;
import wakeline.watchdog.yaml.YamlValue;

/** Reads one config.yaml, and whatever overrides it, as Hermes would. */
final class HermesSettingsReader {
  private final String location;
  private final YamlDocument file;
  private final ConfigEnvironment environment;
  private final ConfigOverrides overrides;
  private final Map<Setting, SettingSupport> support;

  /**
   * Creates a reader of what has already been fetched.
   *
   * @param reported what {@link ConfigStore#loaded} gave, if a server answers
   * @param support empty if no server answers
   */
  HermesSettingsReader(
      String location,
      YamlDocument file,
      ConfigEnvironment environment,
      Optional<String> reported,
      Map<Setting, SettingSupport> support) {
    this.location = location;
    this.file = file;
    this.environment = environment;
    this.overrides = new ConfigOverrides(file, environment, reported);
    this.support = support;
  }

  /**
   * Interprets every setting.
   *
   * @param how completes "Edits config.yaml …"
   */
  Settings settings(String how, Optional<String> loss) throws UnsafeConfigException {
    // This throws on a malformed gateway section, which Hermes does not skip as it does others.
    file.find(LoopSection.ENABLED.key());
    List<SettingState> states = new ArrayList<>();
    for (Setting setting : HermesCatalogue.CATALOGUE.settings()) {
      SettingState state = state(setting).withExternal(overrides.of(setting));
      states.add(state.withCaveat(overrides.caveat(setting).filter(_ -> !state.isOverridden())));
    }
    return new Settings(
        List.copyOf(states),
        "Edits " + location + " " + how + ".",
        Optional.empty(),
        Map.of(),
        loss,
        environment.changedSinceStart());
  }

  private SettingState state(Setting setting) {
    SettingSupport known = support.getOrDefault(setting, SettingSupport.UNKNOWN);
    Map<String, YamlValue> found = new LinkedHashMap<>();
    try {
      for (String path : setting.paths()) {
        file.find(path).ifPresent(value -> found.put(path, value));
      }
    } catch (UnsafeConfigException e) {
      return new SettingState(
          setting, known, List.of(), setting.defaultValue(), Optional.ofNullable(e.getMessage()));
    }
    if (found.isEmpty()) {
      return new SettingState(
          setting, known, List.of(), setting.defaultValue(), strayNote(setting, file));
    }
    List<Written> written =
        found.entrySet().stream()
            .map(at -> new Written(at.getKey(), at.getValue().brief(), at.getValue().toString()))
            .toList();
    String path = written.getFirst().path();
    YamlValue value = found.values().iterator().next();
    Optional<YamlValue> loaded = overrides.loaded(setting, path, value);
    if (loaded.isEmpty()) {
      String reason =
          ConfigOverrides.isReference(value)
              ? "The file says %s, and Wakeline cannot see that variable, so the value is unknown."
                  .formatted(value.brief())
              : "The value is unknown, because the file declares YAML 1.2, which only some Hermes installs obey. Save the value again to settle it.";
      return new SettingState(setting, known, written, setting.defaultValue(), Optional.of(reason))
          .withExternal(Optional.of(ExternalValue.unknown(reason)));
    }
    Optional<SettingValue> taken = ValueCoercion.apply(setting, loaded.get());
    String reason = (aliasNote(setting, written) + " " + valueNote(setting, value, taken)).strip();
    return new SettingState(
        setting,
        known,
        written,
        taken.orElse(setting.defaultValue()),
        Optional.of(reason).filter(text -> !text.isEmpty()));
  }

  /** People copy a key from a manual with its dots, or lose its indent. */
  private static Optional<String> strayNote(Setting setting, YamlDocument file) {
    String key = setting.key();
    int dot = key.lastIndexOf('.');
    return Stream.of(key, key.substring(dot + 1))
        .filter(file::hasAtTopLevel)
        .findFirst()
        .map(
            stray ->
                "Hermes does not read the top-level %s. It belongs below “%s:”, where a save puts it."
                    .formatted(stray, key.substring(0, dot).replace(".", ":” and “")));
  }

  /** What a variable holds may be a secret, so it is used and never shown. */
  private static String valueNote(Setting setting, YamlValue value, Optional<SettingValue> taken) {
    ValueType type = setting.type();
    String says = "The file says " + value.brief();
    String used = type.describe(taken.orElse(setting.defaultValue()));
    if (taken.isEmpty()) {
      String range =
          type.equals(new ValueType.Timeout(true)) ? "a whole number with no point" : type.range();
      return says + ", but Hermes takes only " + range + ", so it uses the default, " + used + ".";
    }
    if (ConfigOverrides.isReference(value) || !ValueCoercion.isPlain(value, taken.get())) {
      return says + ", which Hermes reads as " + used + ".";
    }
    return isSensible(setting, taken.get()) ? "" : says + ", which Hermes uses unchecked.";
  }

  private static boolean isSensible(Setting setting, SettingValue value) {
    int min = setting.type() instanceof ValueType.Seconds seconds ? seconds.min() : 0;
    return !(value instanceof SettingValue.Amount(double n))
        || (n >= min && n <= ValueType.UNBOUNDED);
  }

  private static String aliasNote(Setting setting, List<Written> written) {
    Written winner = written.getFirst();
    if (winner.path().equals(setting.key())) {
      return "";
    }
    Written weakest = written.getLast();
    return "A top-level %s %s. Saving a new value or a reset removes it."
        .formatted(
            winner.path(),
            weakest.path().equals(setting.key())
                ? "hides the nested value, " + weakest.brief()
                : "sets this");
  }
}
