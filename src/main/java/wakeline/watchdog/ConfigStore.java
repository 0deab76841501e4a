package wakeline.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Hermes's config file, as its server offers it. Every call blocks, and fails with a sentence for
 * the user. A write that returns proves nothing: only reading back does.
 */
public interface ConfigStore {

  /** Whether the gateway acts on a setting. Any version stores it. */
  enum Support {
    USED,
    /** Listed by a version that is known to list it without always reading it. */
    DOUBTFUL,
    TOO_OLD,
    /** Only the file could be reached, and it does not tell the version. */
    UNKNOWN;

    /** Whether there is a reason to think that the gateway ignores the setting. */
    public boolean isInDoubt() {
      return this == DOUBTFUL || this == TOO_OLD;
    }
  }

  /** The file's text, which may hold secrets; empty if there is no file. */
  String read() throws IOException;

  /** Where the gateway says that the file is, on its own machine. */
  default Optional<String> path() throws IOException {
    return Optional.empty();
  }

  /** An answer for each of the settings. */
  Map<Setting, Support> support(List<Setting> settings) throws IOException;

  /** The text at a dotted path once the gateway has filled in its {@code ${VARIABLE}}. */
  Optional<String> expanded(String path) throws IOException;

  /** Sets these keys and no others. The caller has just seen that the file parses. */
  void merge(Map<Setting, Value> values) throws IOException;

  /** Replaces the whole file, which is how a key is removed. */
  void replace(String text) throws IOException;
}
