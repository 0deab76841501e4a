package wakeline.watchdog;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import wakeline.watchdog.ConfigStore.Support;

/** One setting in one reading of the file: what is written, what the gateway would use, and why. */
public final class SettingState {
  private final Setting setting;
  private final Support support;

  /** By path, the strongest first. */
  private final Map<String, Yaml> written = new LinkedHashMap<>();

  private final Value effective;
  private final String discrepancy;

  SettingState(Setting setting, Support support, ConfigFile file, ConfigStore store)
      throws IOException {
    this.setting = setting;
    this.support = support;
    for (String path : setting.paths()) {
      file.find(path).ifPresent(value -> written.put(path, value));
    }
    if (written.isEmpty()) {
      effective = setting.byDefault();
      discrepancy = "";
      return;
    }
    String path = written.keySet().iterator().next();
    Yaml value = written.values().iterator().next();
    boolean variable = value instanceof Yaml.Text(String text) && text.contains("${");
    // What a variable holds may be a secret, so it is used and never shown.
    Yaml loaded = variable ? store.expanded(path).<Yaml>map(Yaml.Text::new).orElse(value) : value;
    Optional<Value> taken = Coercion.apply(setting.type(), loaded);
    effective = taken.orElse(setting.byDefault());

    String why = "";
    if (taken.isEmpty()) {
      why =
          "The file says %s, but Hermes takes only %s, so it uses the default, %s."
              .formatted(value.brief(), setting.type().range(), setting.type().describe(effective));
    } else if (variable || !Coercion.isPlain(value, effective)) {
      why =
          "The file says %s, which Hermes reads as %s."
              .formatted(value.brief(), setting.type().describe(effective));
    }
    discrepancy = (twinNote(setting, path, written) + " " + why).strip();
  }

  private static String twinNote(Setting setting, String winner, Map<String, Yaml> written) {
    if (winner.equals(setting.key())) {
      return "";
    }
    Yaml hidden = written.get(setting.key());
    return "A top-level %s %s. Saving a new value or a reset removes it."
        .formatted(
            winner, hidden == null ? "sets this" : "hides the nested value, " + hidden.brief());
  }

  public Setting setting() {
    return setting;
  }

  public Support support() {
    return support;
  }

  /** What a gateway that knows the setting would use after its next start. */
  public Value effective() {
    return effective;
  }

  /** Whether the key or a twin of it is in the file. */
  public boolean isWritten() {
    return !written.isEmpty();
  }

  /** What the file says, in a few words. */
  public String inFile() {
    return written.isEmpty()
        ? "not set"
        : written.entrySet().stream()
            .map(
                e ->
                    e.getValue().brief() + (e.getKey().equals(setting.key()) ? "" : " (top level)"))
            .collect(Collectors.joining(", "));
  }

  /** Why the gateway would not use what the key seems to say, if that is so. */
  public Optional<String> discrepancy() {
    return Optional.of(discrepancy).filter(text -> !text.isEmpty());
  }

  boolean isWrittenLike(SettingState other) {
    return written.equals(other.written);
  }

  /** Whether the key itself gives this value, with nothing in the way. */
  boolean plainlySays(Value value) {
    return isWritten() && discrepancy.isEmpty() && effective.equals(value);
  }
}
