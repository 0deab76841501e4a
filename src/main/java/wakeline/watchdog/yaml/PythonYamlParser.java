package wakeline.watchdog.yaml;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The YAML parsers that Hermes installs use. They disagree about which files are valid. */
public enum PythonYamlParser {
  /** Hermes 0.19 reads with both of PyYAML's parsers, so it needs a file that suits both. */
  PYYAML,
  /** Hermes 0.22 on Python 3.14, which has no libyaml. */
  RUAMEL,
  /** Hermes 0.22 on an older Python, where a file has to suit only one of the two. */
  RUAMEL_OR_LIBYAML;

  private static final Pattern WITH_PYYAML = Pattern.compile("0\\.1?\\d\\..*");
  private static final Pattern WITH_RUAMEL =
      Pattern.compile("(0\\.(2[2-9]|[3-9]\\d)|[1-9]\\d*)\\..*");

  /**
   * Something in a file that only some parsers reject.
   *
   * @param problem completes "line 3 …"
   */
  record Objection(int line, String problem, Set<PythonYamlParser> parsers) {
    Objection(int line, String problem, PythonYamlParser... parsers) {
      this(line, problem, Set.of(parsers));
    }
  }

  /** Returns those that a Hermes of this version may have. */
  public static Set<PythonYamlParser> of(Optional<String> version) {
    if (version.filter(WITH_PYYAML.asMatchPredicate()).isPresent()) {
      return Set.of(PYYAML);
    }
    return version.filter(WITH_RUAMEL.asMatchPredicate()).isPresent()
        ? Set.of(RUAMEL, RUAMEL_OR_LIBYAML)
        : Set.of(values());
  }

  /**
   * Fails unless the gateway is known to load a file with these objections.
   *
   * @param loaded whether its server has loaded the file, if that is known
   */
  public static void requireLoadable(
      List<Objection> objections, Set<PythonYamlParser> possible, Optional<Boolean> loaded)
      throws UnsafeConfigException {
    if (loaded.orElse(false)) {
      return;
    }
    for (Objection it : objections) {
      if (possible.stream().anyMatch(it.parsers()::contains)) {
        throw new UnsafeConfigException(
            it.line(),
            it.problem()
                + (loaded.isPresent() || it.parsers().containsAll(possible)
                    ? ". This Hermes cannot load such a file, so a gateway service that starts with it does not use its values"
                    : ". Some Hermes installs reject such a file and do not use its values, and Wakeline cannot tell whether this one does"));
      }
    }
  }
}
