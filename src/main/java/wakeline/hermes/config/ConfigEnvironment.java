package wakeline.hermes.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files and variables beside a home's config.yaml that affect the settings.
 *
 * @param managed the administrator's YAML file, if there is one
 * @param legacy gateway.json, if there is one
 * @param variables those that were asked for and are set in a .env file, the strongest for a name
 * @param gatewayVariables those in the environment of the home's gateway; empty if that is not seen
 * @param gatewayVersion present if a gateway was ever started from this home; blank if it gave none
 * @param changedSinceStart whether config.yaml is newer than the running gateway
 * @param unreadable the paths of files that may exist and could not be read
 */
public record ConfigEnvironment(
    Optional<Document> managed,
    Optional<Document> legacy,
    Map<String, Variable> variables,
    Optional<Map<String, String>> gatewayVariables,
    Optional<String> gatewayVersion,
    boolean changedSinceStart,
    List<String> unreadable) {

  static final ConfigEnvironment NONE =
      new ConfigEnvironment(
          Optional.empty(),
          Optional.empty(),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          false,
          List.of());

  /** A file, with a text that is YAML or JSON. */
  public record Document(String path, String text) {}

  /**
   * An environment variable.
   *
   * @param value empty if it is set to something that cannot be seen
   * @param origin the path of the file that sets it, or other words that follow "in"
   */
  public record Variable(Optional<String> value, String origin) {}
}
