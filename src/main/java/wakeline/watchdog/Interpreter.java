package wakeline.watchdog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.watchdog.ConfigStore.Support;
import wakeline.watchdog.SettingState.Written;

/**
 * Reads config.yaml as Hermes would.
 *
 * @param server absent if only the file can be reached
 */
record Interpreter(Optional<ConfigStore> server, Map<Setting, Support> support) {
  static final Interpreter WITHOUT_SERVER = new Interpreter(Optional.empty(), Map.of());

  Settings settings(ConfigFile file, String source, Optional<String> announcement)
      throws IOException {
    // Hermes cannot load its gateway's settings past this, whereas it skips other odd sections.
    file.find(LoopSection.ENABLED.key());
    List<SettingState> states = new ArrayList<>();
    for (Setting setting : Catalogue.HERMES.settings()) {
      states.add(state(setting, file));
    }
    return new Settings(List.copyOf(states), source, announcement, Map.of());
  }

  private SettingState state(Setting setting, ConfigFile file) throws IOException {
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
    Optional<Value> taken = Coercion.apply(setting, loaded(path, value));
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
  private Yaml loaded(String path, Yaml value) throws IOException {
    return isVariable(value) && server.isPresent()
        ? server.get().expanded(path).<Yaml>map(Yaml.Text::new).orElse(value)
        : value;
  }

  private static boolean isVariable(Yaml value) {
    return value instanceof Yaml.Text(String text) && text.contains("${");
  }

  private String valueNote(Setting setting, Yaml value, Optional<Value> taken) {
    ValueType type = setting.type();
    String says = "The file says " + value.brief();
    String used = type.describe(taken.orElse(setting.byDefault()));
    if (isVariable(value) && server.isEmpty()) {
      return says
          + ", and only the gateway knows that variable. Unset, it would give "
          + used
          + ".";
    }
    if (taken.isEmpty()) {
      String range =
          type.equals(new ValueType.Timeout(true)) ? "a whole number with no point" : type.range();
      return says + ", but Hermes takes only " + range + ", so it uses the default, " + used + ".";
    }
    if (isVariable(value) || !Coercion.isPlain(value, taken.get())) {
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
