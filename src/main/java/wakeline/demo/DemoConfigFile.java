package wakeline.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * The home's config.yaml, read afresh for each use. It is never written while it does not parse.
 */
final class DemoConfigFile {
  static final String NAME = "config.yaml";

  private static final String FIRST_TEXT =
      """
      # Settings of Wakeline's demo gateway. It reads the watchdog keys only when it starts.
      model: %s
      """
          .formatted(DemoJson.MODEL);

  private final Path path;
  private ObjectNode lastGood = object();

  private DemoConfigFile(Path path) {
    this.path = path;
  }

  static DemoConfigFile open(Path home) {
    Path path = home.resolve(NAME);
    if (!Files.exists(path)) {
      AtomicFile.write(path, FIRST_TEXT);
    }
    return new DemoConfigFile(path);
  }

  /**
   * Keys that the demo obeys, with Hermes's values. Some never come into play, as on a Hermes that
   * starts at once, never stalls, has no platforms and listens on loopback.
   */
  static ObjectNode defaults() {
    return object(
        "model",
        DemoJson.MODEL,
        "gateway",
        LoopWatchdogSettings.DEFAULT
            .toConfig()
            .put("startup_watchdog", true)
            .put("startup_watchdog_timeout_seconds", 300),
        "agent",
        object("gateway_timeout", 1800, "session_stall_timeout", 300)
            .set("turn_liveness", object("timeout_s", 600.0)),
        "dashboard",
        object("ws_orphan_reap_grace_s", 20.0, "ws_orphan_activity_stale_s", 600.0)
            .put("ws_ping_interval", 20.0)
            .put("ws_ping_timeout", 20.0),
        "desktop",
        object("auto_continue", object("enabled", true)));
  }

  /** Each default's dotted key and type. Like Hermes's, it gives no ranges. */
  static ObjectNode schema() {
    ObjectNode fields = object();
    describe(fields, "", defaults());
    return object(
        "fields",
        fields,
        "category_order",
        fields.findValuesAsText("category").stream().distinct().toList());
  }

  Path path() {
    return path;
  }

  String text() {
    try {
      return Files.exists(path) ? new String(Files.readAllBytes(path), UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the file holds, or nothing while it is broken. */
  Optional<ObjectNode> saved() {
    try {
      JsonNode root = YamlText.parse(text());
      return root instanceof ObjectNode mapping
          ? Optional.of(mapping)
          : root.isNull() ? Optional.of(object()) : Optional.empty();
    } catch (YAMLException e) {
      return Optional.empty();
    }
  }

  /** The last content that parsed, over the defaults. No value is checked. */
  ObjectNode effective() {
    lastGood = saved().orElse(lastGood);
    return merged(defaults(), lastGood);
  }

  void merge(ObjectNode changes) {
    replace(merged(savedOrRefuse(), changes));
  }

  /** Saves the values. A default is written only where the file already had that key. */
  void replace(ObjectNode wanted) {
    dropNewDefaults(wanted, savedOrRefuse(), defaults());
    AtomicFile.write(path, YamlText.rewrite(text(), wanted));
  }

  /** Removes a dotted key, and any section that this empties. False if it was not there. */
  boolean unset(String key) {
    ObjectNode wanted = savedOrRefuse();
    boolean found = remove(wanted, key);
    if (found) {
      replace(wanted);
    }
    return found;
  }

  private ObjectNode savedOrRefuse() {
    return saved()
        .orElseThrow(
            () ->
                new RefusalException(
                    500, path + " has a formatting error, so it was not changed."));
  }

  private static ObjectNode merged(ObjectNode base, ObjectNode over) {
    for (var field : over.properties()) {
      JsonNode old = base.path(field.getKey());
      if (old instanceof ObjectNode section && field.getValue() instanceof ObjectNode inner) {
        merged(section, inner);
      } else if (!(old.isObject() && field.getValue().isNull())) {
        base.set(field.getKey(), field.getValue());
      }
    }
    return base;
  }

  private static void dropNewDefaults(ObjectNode wanted, JsonNode before, JsonNode defaults) {
    for (var field : defaults.properties()) {
      String key = field.getKey();
      JsonNode value = wanted.path(key);
      boolean isDefault =
          (value.isNumber() && field.getValue().isNumber())
              ? Double.compare(value.asDouble(), field.getValue().asDouble()) == 0
              : value.equals(field.getValue());
      if (value instanceof ObjectNode section) {
        dropNewDefaults(section, before.path(key), field.getValue());
        isDefault = section.isEmpty();
      }
      if (isDefault && !before.has(key)) {
        wanted.remove(key);
      }
    }
  }

  private static boolean remove(ObjectNode section, String key) {
    String[] parts = key.split("\\.", 2);
    if (parts.length == 1) {
      return section.remove(key) != null;
    }
    if (!(section.path(parts[0]) instanceof ObjectNode inner) || !remove(inner, parts[1])) {
      return false;
    }
    if (inner.isEmpty()) {
      section.remove(parts[0]);
    }
    return true;
  }

  private static void describe(ObjectNode fields, String prefix, JsonNode section) {
    for (var field : section.properties()) {
      String key = prefix + field.getKey();
      if (field.getValue().isObject()) {
        describe(fields, key + ".", field.getValue());
      } else {
        fields.set(
            key,
            object(
                "type",
                field.getValue().getNodeType().name().toLowerCase(Locale.ROOT),
                "description",
                key.replace(".", " → ").replace('_', ' '),
                "category",
                prefix.isEmpty() ? "general" : prefix.substring(0, prefix.indexOf('.'))));
      }
    }
  }
}
