package wakeline.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Hermes's config file, as its server offers it. Every call blocks, and fails with a sentence for
 * the user. A write that returns proves nothing: only reading back does.
 */
public interface ConfigStore {
  /** The profile whose home is the root, which holds the other profiles. */
  String ROOT_PROFILE = "default";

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

  /**
   * The file.
   *
   * @param text may hold secrets; empty if there is no file
   * @param path where the server says that it is, on its own machine
   * @param isFile false if Hermes keeps its config elsewhere. The text then holds only the watchdog
   *     settings that differ from their defaults, so it must never replace the config.
   */
  record RawConfig(String text, Optional<String> path, boolean isFile) {
    public RawConfig(String text, Optional<String> path) {
      this(text, path, true);
    }
  }

  /** A text as the server gives it, with Unix line ends and no byte-order mark. */
  static String asServed(String text) {
    return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  RawConfig raw() throws IOException;

  default String read() throws IOException {
    return raw().text();
  }

  /** An answer for each of the settings. */
  Map<Setting, Support> support(List<Setting> settings) throws IOException;

  Optional<String> version() throws IOException;

  /** The profile that requests name, if they name one. */
  default Optional<String> profile() {
    return Optional.empty();
  }

  /** The same server, for another profile's file. */
  ConfigStore ofProfile(String name);

  /** The path of the file that the web server itself was started with, if that may be another. */
  Optional<String> webServerPath() throws IOException;

  /**
   * These dotted paths as the server has loaded them, as a JSON document. Defaults, variables and
   * an administrator's values are filled in. Empty if the server does not tell.
   */
  Optional<String> loaded(List<String> paths) throws IOException;

  /** Whether the server's parser accepts the file. Only Hermes 0.22 and later answer this truly. */
  Optional<Boolean> hasLoadedFile() throws IOException;

  /** What the server shows of the home that holds the file at this path. */
  ConfigEnvironment facts(String path, Set<String> variables) throws IOException;

  /** The file as exactly as the server gives it, if {@link #upload} can write it back. */
  Optional<RawConfig> forUpload(RawConfig served) throws IOException;

  /** Writes this text into the existing file. */
  void upload(String path, String text) throws IOException;

  /** Sets these keys and no others. The caller has just seen that the file parses. */
  void merge(Map<Setting, SettingValue> values) throws IOException;

  /** Replaces the whole file, which is how a key is removed. */
  void replace(String text) throws IOException;
}
