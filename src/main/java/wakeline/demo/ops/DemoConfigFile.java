package wakeline.demo.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.yaml.snakeyaml.error.YAMLException;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.RefusalException;

/** Reads the home's config.yaml for each use, and never overwrites one that does not parse. */
public final class DemoConfigFile {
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

  public static DemoConfigFile open(Path home) {
    Path path = home.resolve(NAME);
    if (!Files.exists(path)) {
      HomeFiles.write(path, FIRST_TEXT);
    }
    return new DemoConfigFile(path);
  }

  /**
   * Returns the keys that the demo accepts, with Hermes's defaults. Some have no effect, because
   * the demo starts at once, never stalls, has no platforms and listens on loopback.
   */
  public static ObjectNode defaults() {
    ObjectNode gateway =
        LoopWatchdogSettings.DEFAULT
            .toConfig()
            .put("startup_watchdog", true)
            .put("startup_watchdog_timeout_seconds", 300);
    ObjectNode agent =
        object("gateway_timeout", 1800, "session_stall_timeout", 300)
            .put("clarify_timeout", 300)
            .set("turn_liveness", object("timeout_s", 600.0));
    ObjectNode dashboard =
        object("ws_orphan_reap_grace_s", 20.0, "ws_orphan_activity_stale_s", 600.0)
            .put("ws_ping_interval", 20.0)
            .put("ws_ping_timeout", 20.0);
    return object(
            "model", DemoJson.MODEL, "gateway", gateway, "agent", agent, "dashboard", dashboard)
        .<ObjectNode>set("approvals", object("timeout", 300))
        .set("desktop", object("auto_continue", object("enabled", true)));
  }

  public Path path() {
    return path;
  }

  public String text() {
    try {
      return Files.exists(path) ? new String(Files.readAllBytes(path), UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns what the file holds, or nothing while it does not parse. */
  public Optional<ObjectNode> saved() {
    try {
      JsonNode root = YamlText.parse(text());
      return root instanceof ObjectNode mapping
          ? Optional.of(mapping)
          : root.isNull() ? Optional.of(object()) : Optional.empty();
    } catch (YAMLException e) {
      return Optional.empty();
    }
  }

  /** Returns the last content that parsed, merged over the defaults. No value is checked. */
  public ObjectNode effective() {
    lastGood = saved().orElse(lastGood);
    return merged(defaults(), lastGood);
  }

  public void merge(ObjectNode changes) {
    replace(merged(savedOrRefuse(), changes));
  }

  /** Saves the values. A default is written only where the file already had that key. */
  public void replace(ObjectNode wanted) {
    dropNewDefaults(wanted, savedOrRefuse(), defaults());
    HomeFiles.write(path, YamlText.rewrite(text(), wanted));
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
}
