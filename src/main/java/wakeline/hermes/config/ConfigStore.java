package wakeline.hermes.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.reader.UnicodeReader;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;

/**
 * Hermes's config file, as its server offers it. Every call blocks. A write that returns proves
 * nothing, so the caller must read the file back.
 */
public interface ConfigStore {
  /** This profile's home is the root, which holds the other profiles. */
  String ROOT_PROFILE = "default";

  /**
   * The config as the server sends it.
   *
   * @param text may hold secrets; empty if there is no file
   * @param path where the server says that it is, on its own machine
   * @param isFile false if Hermes keeps its config elsewhere. The text then holds only the watchdog
   *     settings that differ from their defaults, so it must never replace the config.
   */
  record RawConfig(String text, Optional<String> path, boolean isFile) {
    RawConfig(String text, Optional<String> path) {
      this(text, path, true);
    }
  }

  /** Returns a text as the server gives it, with Unix line ends and no byte-order mark. */
  static String asServed(String text) throws IOException {
    String decoded =
        new UnicodeReader(new ByteArrayInputStream(text.getBytes(UTF_8))).readAllAsString();
    return decoded.replaceAll("\r\n?", "\n");
  }

  RawConfig raw() throws IOException;

  default String read() throws IOException {
    return raw().text();
  }

  Map<Setting, SettingSupport> support(List<Setting> settings) throws IOException;

  Optional<String> version() throws IOException;

  /** Returns the profile that requests name, if they name one. */
  default Optional<String> profile() {
    return Optional.empty();
  }

  /** Returns the same server, for another profile's file. */
  ConfigStore ofProfile(String name);

  /**
   * Returns the path of the file that the web server itself was started with, if that may be
   * another.
   */
  Optional<String> webServerPath() throws IOException;

  /**
   * Returns these dotted paths as the server has loaded them, as a JSON document, or nothing if the
   * server refuses. Defaults, variables and an administrator's values are filled in.
   */
  Optional<String> loaded(List<String> paths) throws IOException;

  /**
   * Returns whether the server's parser accepts the file. Only Hermes 0.22 and later answer this
   * truly.
   */
  Optional<Boolean> hasLoadedFile() throws IOException;

  /** Returns what the server shows of the home that holds the file at this path. */
  ConfigEnvironment facts(String path, Set<String> variables) throws IOException;

  /** Returns the file as exactly as the server gives it, if {@link #upload} can write it back. */
  Optional<RawConfig> forUpload(RawConfig served) throws IOException;

  /** Writes this text into the existing file. */
  void upload(String path, String text) throws IOException;

  /** Sets these keys and no others. The caller has just seen that the file parses. */
  void merge(Map<Setting, SettingValue> values) throws IOException;

  /** Replaces the whole file, which is how a key is removed. */
  void replace(String text) throws IOException;
}
