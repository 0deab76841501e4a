package wakeline.watchdog;

import java.util.ArrayList;
import java.util.List;

/**
 * One key of the gateway's config.
 *
 * @param key the dotted path at which the value belongs
 * @param twins other dotted paths that the gateway reads first, and that win by being present
 * @param byDefault {@link Value.None} if there is none
 */
public record Setting(
    String key,
    List<String> twins,
    String label,
    String help,
    ValueType type,
    Value byDefault,
    TakesEffect takesEffect) {

  /** A setting with no twin. */
  public Setting(
      String key,
      String label,
      String help,
      ValueType type,
      Value byDefault,
      TakesEffect takesEffect) {
    this(key, List.of(), label, help, type, byDefault, takesEffect);
  }

  /** Like {@link ValueType#parse}, but a setting with no default may be left blank. */
  public Value parse(String typed) {
    return typed.isBlank() && byDefault instanceof Value.None ? byDefault : type.parse(typed);
  }

  /** Every path that can hold this setting, the strongest first. */
  public List<String> paths() {
    var paths = new ArrayList<>(twins);
    paths.add(key);
    return paths;
  }
}
