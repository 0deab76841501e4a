package wakeline.watchdog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.watchdog.ConfigStore.Support;
import wakeline.watchdog.SettingState.Written;

/** Reads one config.yaml, and whatever overrides it, as Hermes would. */
final class Interpreter {
  private final String place;
  private final ConfigFile file;
  private final HomeFacts facts;
  private final Overrides overrides;
  private final Map<Setting, Support> support;

  /**
   * Takes what was read.
   *
   * @param reported what {@link ConfigStore#loaded} gave, if a server answers
   * @param support empty if no server answers
   */
  Interpreter(
      String place,
      ConfigFile file,
      HomeFacts facts,
      Optional<String> reported,
      Map<Setting, Support> support) {
    this.place = place;
    this.file = file;
    this.facts = facts;
    this.overrides = new Overrides(file, facts, reported);
    this.support = support;
  }

  /**
   * Interprets every setting.
   *
   * @param how completes "Edits config.yaml …"
   */
  Settings settings(String how, Optional<String> loss) throws UnsafeConfigException {
    // Hermes cannot load its gateway's settings past this, whereas it skips other odd sections.
    file.find(LoopSection.ENABLED.key());
    List<SettingState> states = new ArrayList<>();
    for (Setting setting : Catalogue.HERMES.settings()) {
      SettingState state = state(setting).withExternal(overrides.of(setting));
      states.add(state.withCaveat(overrides.caveat(setting).filter(_ -> !state.isOverridden())));
    }
    return new Settings(
        List.copyOf(states),
        "Edits " + place + " " + how + ".",
        Optional.empty(),
        Map.of(),
        loss,
        facts.changedSinceStart());
  }

  private SettingState state(Setting setting) {
    Support known = support.getOrDefault(setting, Support.UNKNOWN);
    Map<String, Yaml> found = new LinkedHashMap<>();
    try {
      for (String path : setting.paths()) {
        file.find(path).ifPresent(value -> found.put(path, value));
      }
    } catch (UnsafeConfigException e) {
      return new SettingState(
          setting, known, List.of(), setting.byDefault(), Optional.ofNullable(e.getMessage()));
    }
    if (found.isEmpty()) {
      return new SettingState(
          setting, known, List.of(), setting.byDefault(), strayNote(setting, file));
    }
    List<Written> written =
        found.entrySet().stream()
            .map(at -> new Written(at.getKey(), at.getValue().brief(), at.getValue().toString()))
            .toList();
    String path = written.getFirst().path();
    Yaml value = found.values().iterator().next();
    Optional<Yaml> loaded = overrides.loaded(setting, path, value);
    if (loaded.isEmpty()) {
      String why =
          Overrides.isReference(value)
              ? "The file says %s, and Wakeline cannot see that variable, so the value is unknown."
                  .formatted(value.brief())
              : "The value is unknown, because the file declares YAML 1.2, which only some Hermes installs obey. Save the value again to settle it.";
      return new SettingState(setting, known, written, setting.byDefault(), Optional.of(why))
          .withExternal(Optional.of(ExternalValue.unknown(why)));
    }
    Optional<Value> taken = Coercion.apply(setting, loaded.get());
    String why = (twinNote(setting, written) + " " + valueNote(setting, value, taken)).strip();
    return new SettingState(
        setting,
        known,
        written,
        taken.orElse(setting.byDefault()),
        Optional.of(why).filter(text -> !text.isEmpty()));
  }

  /** People copy a key from a manual with its dots, or lose its indent. */
  private static Optional<String> strayNote(Setting setting, ConfigFile file) {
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
  private static String valueNote(Setting setting, Yaml value, Optional<Value> taken) {
    ValueType type = setting.type();
    String says = "The file says " + value.brief();
    String used = type.describe(taken.orElse(setting.byDefault()));
    if (taken.isEmpty()) {
      String range =
          type.equals(new ValueType.Timeout(true)) ? "a whole number with no point" : type.range();
      return says + ", but Hermes takes only " + range + ", so it uses the default, " + used + ".";
    }
    if (Overrides.isReference(value) || !Coercion.isPlain(value, taken.get())) {
      return says + ", which Hermes reads as " + used + ".";
    }
    return isSensible(setting, taken.get()) ? "" : says + ", which Hermes uses unchecked.";
  }

  private static boolean isSensible(Setting setting, Value value) {
    int min = setting.type() instanceof ValueType.Seconds seconds ? seconds.min() : 0;
    return !(value instanceof Value.Amount(double n)) || (n >= min && n <= ValueType.OPEN);
  }

  private static String twinNote(Setting setting, List<Written> written) {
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
