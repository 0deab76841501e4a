package wakeline.hermes.config;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;

/** Reads and writes config.yaml over REST, because {@code config.set} refuses these keys. */
public final class RestConfigStore implements ConfigStore {
  /** Releases before 0.20.6 may list the loop keys without reading them. */
  private static final Pattern UNRELIABLE = Pattern.compile("0\\.(1\\d\\.\\d+|20\\.[0-5])(\\D.*)?");

  /** No release lists systemd's key in its defaults, so only the version can tell. */
  private static final Pattern BEFORE_SYSTEMD = Pattern.compile("0\\.1?[0-8]\\..*|0\\.9\\..*");

  private final HermesRest rest;

  private final ConfigFileRoutes files;

  public RestConfigStore(HermesRest rest) {
    this(rest, new ConfigFileRoutes(rest));
  }

  private RestConfigStore(HermesRest rest, ConfigFileRoutes files) {
    this.rest = rest;
    this.files = files;
  }

  @Override
  public RawConfig raw() throws IOException {
    RestResponse served = rest.request("GET", "/api/config/raw", null);
    if (hasNoFile(served)) {
      return new RawConfig(changedSettings(rest.get("/api/config")), Optional.empty(), false);
    }
    JsonNode response = served.orThrow();
    JsonNode yaml = response.path("yaml");
    if (!yaml.isTextual()) {
      // Taking this for an empty file would let a save go ahead blind.
      throw new ConnectFailureException(
          new ConnectFailure(
              ConnectFailure.Kind.WRONG_SERVER,
              "The chat server did not send a config file. Is it a Hermes gateway?"));
    }
    return new RawConfig(yaml.asText(), Optional.ofNullable(response.path("path").textValue()));
  }

  /** Returns whether the raw config route has answered that Hermes keeps its config elsewhere. */
  public static boolean hasNoFile(RestResponse rawConfig) {
    return rawConfig.status() == HTTP_CONFLICT;
  }

  /** Leaves out the rest of the config, which may hold secrets, and the defaults filled in. */
  private static String changedSettings(JsonNode config) {
    List<String> paths = new ArrayList<>(HermesCatalogue.CATALOGUE.paths());
    HermesCatalogue.CATALOGUE.settings().stream()
        .filter(setting -> isDefault(config.at(pointer(setting.key())), setting))
        .forEach(setting -> paths.remove(setting.key()));
    return select(config, paths);
  }

  /** Returns a JSON document that holds only these dotted paths of the config. */
  private static String select(JsonNode config, List<String> paths) {
    ObjectNode selected = Json.object();
    for (String path : paths) {
      JsonPointer at = pointer(path);
      if (!config.at(at).isMissingNode()) {
        selected.withObject(at.head()).set(at.last().getMatchingProperty(), config.at(at));
      }
    }
    return selected.toString();
  }

  private static boolean isDefault(JsonNode value, Setting setting) {
    return value.isBoolean()
        ? setting.defaultValue().equals(new SettingValue.Flag(value.booleanValue()))
        : value.isNumber()
            && setting.defaultValue().equals(new SettingValue.Amount(value.doubleValue()));
  }

  @Override
  public Optional<String> profile() {
    return rest.scope();
  }

  @Override
  public Map<Setting, SettingSupport> support(List<Setting> settings) throws IOException {
    // The merged config echoes any key that was ever written; the defaults hold only known ones.
    JsonNode defaults = rest.get("/api/config/defaults");
    String version = Json.text(rest.get("/api/status"), "version");
    return settings.stream().collect(toMap(s -> s, s -> support(s.key(), defaults, version)));
  }

  private static SettingSupport support(String key, JsonNode defaults, String version) {
    if (key.equals("gateway.systemd_watchdog_seconds")) {
      return BEFORE_SYSTEMD.matcher(version).matches()
          ? SettingSupport.TOO_OLD
          : SettingSupport.USED;
    }
    if (defaults.at(pointer(key)).isMissingNode()) {
      return SettingSupport.TOO_OLD;
    }
    return key.startsWith("gateway.loop_watchdog") && UNRELIABLE.matcher(version).matches()
        ? SettingSupport.DOUBTFUL
        : SettingSupport.USED;
  }

  @Override
  public Optional<String> version() throws IOException {
    return Optional.ofNullable(rest.get("/api/status").path("version").textValue());
  }

  @Override
  public ConfigStore ofProfile(String name) {
    return new RestConfigStore(rest.forProfile(name), files);
  }

  @Override
  public Optional<String> webServerPath() throws IOException {
    return rest.isScoped()
        ? new RestConfigStore(rest.forProfile("")).raw().path()
        : Optional.empty();
  }

  /** The rest of the answer may hold secrets. A NaN in the file makes the route fail. */
  @Override
  public Optional<String> loaded(List<String> paths) throws IOException {
    RestResponse response = rest.request("GET", "/api/config", null);
    return Optional.of(select(response.json(), paths)).filter(_ -> response.failure().isEmpty());
  }

  /** Without its defaults, a file that does not parse comes back empty. */
  @Override
  public Optional<Boolean> hasLoadedFile() throws IOException {
    RestResponse response = rest.request("GET", "/api/config?include_defaults=false", null);
    // The route adds these two to any file.
    boolean loaded =
        response
            .json()
            .propertyStream()
            .anyMatch(it -> !Set.of("model", "model_context_length").contains(it.getKey()));
    return Optional.of(loaded).filter(_ -> response.failure().isEmpty());
  }

  @Override
  public ConfigEnvironment facts(String path, Set<String> variables) throws IOException {
    return files.facts(path, rest, variables);
  }

  @Override
  public Optional<RawConfig> forUpload(RawConfig served) throws IOException {
    return files.forUpload(served);
  }

  @Override
  public void upload(String path, String text) throws IOException {
    files.upload(path, text);
  }

  @Override
  public void merge(Map<Setting, SettingValue> values) throws IOException {
    ObjectNode body = Json.object();
    values.forEach(
        (setting, value) -> {
          JsonPointer path = pointer("config." + setting.key());
          ObjectNode section = body.withObject(path.head());
          String name = path.last().getMatchingProperty();
          switch (value) {
            case SettingValue.Flag(boolean on) -> section.put(name, on);
            case SettingValue.Amount amount -> section.put(name, new BigDecimal(amount.toString()));
            case SettingValue.Text _, SettingValue.Targets _, SettingValue.None _ ->
                throw new IllegalArgumentException("No setting of Hermes holds such a value.");
          }
        });
    rest.send("PUT", "/api/config", body);
  }

  /** Merging a null removes a key only on old versions; this works on old and new alike. */
  @Override
  public void replace(String text) throws IOException {
    rest.send("PUT", "/api/config/raw", Json.object().put("yaml_text", text));
  }

  private static JsonPointer pointer(String dottedPath) {
    return JsonPointer.compile("/" + dottedPath.replace('.', '/'));
  }
}
