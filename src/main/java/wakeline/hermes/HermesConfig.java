package wakeline.hermes;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;
import wakeline.watchdog.ConfigStore;
import wakeline.watchdog.Setting;
import wakeline.watchdog.Value;

/** Hermes's config.yaml over REST, since {@code config.set} on the socket refuses these keys. */
public final class HermesConfig implements ConfigStore {
  /** Releases before 0.20.6, which may list the loop keys without reading them. */
  private static final Pattern UNRELIABLE = Pattern.compile("0\\.(1\\d\\.\\d+|20\\.[0-5])(\\D.*)?");

  /** No release lists systemd's key in its defaults, so only the version can tell. */
  private static final Pattern BEFORE_SYSTEMD = Pattern.compile("0\\.1?[0-8]\\..*|0\\.9\\..*");

  private final HermesRest rest;

  public HermesConfig(HermesRest rest) {
    this.rest = rest;
  }

  @Override
  public String read() throws TroubleException {
    JsonNode yaml = rest.get("/api/config/raw").path("yaml");
    if (!yaml.isTextual()) {
      // Taking this for an empty file would let a save go ahead blind.
      throw new TroubleException(
          new Trouble(
              Trouble.Kind.WRONG_SERVER,
              "The server did not send a config file. Is it a Hermes gateway?"));
    }
    return yaml.asText();
  }

  @Override
  public Map<Setting, Support> support(List<Setting> settings) throws TroubleException {
    // The merged config echoes any key that was ever written; the defaults hold only known ones.
    JsonNode defaults = rest.get("/api/config/defaults");
    String version = Json.text(rest.get("/api/status"), "version");
    return settings.stream().collect(toMap(s -> s, s -> support(s.key(), defaults, version)));
  }

  private static Support support(String key, JsonNode defaults, String version) {
    if (key.equals("gateway.systemd_watchdog_seconds")) {
      return BEFORE_SYSTEMD.matcher(version).matches() ? Support.TOO_OLD : Support.USED;
    }
    if (defaults.at(pointer(key)).isMissingNode()) {
      return Support.TOO_OLD;
    }
    return key.startsWith("gateway.loop_watchdog") && UNRELIABLE.matcher(version).matches()
        ? Support.DOUBTFUL
        : Support.USED;
  }

  @Override
  public Optional<String> path() throws TroubleException {
    return Optional.ofNullable(rest.get("/api/config/raw").path("path").textValue());
  }

  @Override
  public Optional<String> expanded(String path) throws TroubleException {
    return Optional.ofNullable(rest.get("/api/config").at(pointer(path)).textValue());
  }

  @Override
  public void merge(Map<Setting, Value> values) throws TroubleException {
    ObjectNode body = Json.object();
    values.forEach(
        (setting, value) -> {
          JsonPointer path = pointer("config." + setting.key());
          ObjectNode section = body.withObject(path.head());
          String name = path.last().getMatchingProperty();
          switch (value) {
            case Value.Flag(boolean on) -> section.put(name, on);
            case Value.Amount amount -> section.put(name, new BigDecimal(amount.toString()));
            case Value.Text _, Value.Targets _, Value.None _ ->
                throw new IllegalArgumentException("No setting of Hermes holds such a value.");
          }
        });
    rest.send("PUT", "/api/config", body);
  }

  /** Merging a null removes a key only on old versions; this works on old and new alike. */
  @Override
  public void replace(String text) throws TroubleException {
    rest.send("PUT", "/api/config/raw", Json.object().put("yaml_text", text));
  }

  private static JsonPointer pointer(String dottedPath) {
    return JsonPointer.compile("/" + dottedPath.replace('.', '/'));
  }
}
