package wakeline.watchdog;

import java.util.ArrayList;
import java.util.List;

/**
 * One key of the gateway's config.
 *
 * @param key the dotted path at which the value belongs
 * @param twins other dotted paths that the gateway reads first, and that win by being present
 * @param process the command that reads the key, once, as it starts
 */
public record Setting(
    String key,
    List<String> twins,
    String label,
    String help,
    ValueType type,
    Value byDefault,
    String process) {

  /**
   * Reads a value as people type it.
   *
   * @throws IllegalArgumentException with a sentence that names the range
   */
  public Value parse(String typed) {
    return TypedValue.parse(type, typed);
  }

  /** Every path that can hold this setting, the strongest first. */
  List<String> paths() {
    var paths = new ArrayList<>(twins);
    paths.add(key);
    return paths;
  }
}
