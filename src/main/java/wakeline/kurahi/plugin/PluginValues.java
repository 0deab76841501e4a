package wakeline.kurahi.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.io.Json;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.WatchTarget;

/** Converts between the plugin's settings and their JSON. */
final class PluginValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private PluginValues() {}

  /** Reads one setting from a config that Kurahi has found valid. */
  static SettingState read(Setting setting, JsonNode config) {
    JsonNode node = config.at("/" + setting.key().replace('.', '/'));
    if (node.isMissingNode() || node.isNull()) {
      return SettingState.unset(setting);
    }
    return SettingState.of(
        setting,
        switch (setting.type()) {
          case ValueType.Switch _ -> new SettingValue.Flag(node.asBoolean(true));
          case ValueType.Line _ -> new SettingValue.Text(node.asText());
          case ValueType.TargetList _ ->
              new SettingValue.Targets(node.valueStream().map(PluginValues::target).toList());
          default -> new SettingValue.Amount(node.asDouble());
        });
  }

  /**
   * Returns a merge patch of just these keys: objects merge, a null deletes, and a list is
   * replaced.
   */
  static ObjectNode patch(List<SettingChange> changes) {
    ObjectNode patch = Json.object();
    for (SettingChange change : changes) {
      List<String> path = List.of(change.setting().key().split("\\.", -1));
      ObjectNode parent = patch;
      for (String name : path.subList(0, path.size() - 1)) {
        parent = parent.withObjectProperty(name);
      }
      parent.set(path.getLast(), json(change.wanted().orElse(new SettingValue.None())));
    }
    return patch;
  }

  private static JsonNode json(SettingValue value) {
    return switch (value) {
      case SettingValue.Flag(boolean on) -> NODES.booleanNode(on);
      case SettingValue.Amount(double number) -> NODES.numberNode(Math.round(number));
      case SettingValue.Text(String text) -> NODES.textNode(text);
      case SettingValue.Targets(List<WatchTarget> targets) -> json(targets);
      case SettingValue.None() -> NODES.nullNode();
    };
  }

  private static ArrayNode json(List<WatchTarget> targets) {
    ArrayNode list = NODES.arrayNode();
    for (WatchTarget target : targets) {
      ObjectNode entry = list.addObject().put("id", target.id());
      target.host().ifPresent(host -> entry.put("host", host));
      target.port().ifPresent(port -> entry.put("port", port));
      target.leaseFile().ifPresent(file -> entry.put("leaseFile", file));
    }
    return list;
  }

  private static WatchTarget target(JsonNode entry) {
    return new WatchTarget(
        entry.path("id").asText(),
        Optional.ofNullable(entry.path("host").textValue()),
        entry.has("port") ? OptionalInt.of(entry.path("port").asInt()) : OptionalInt.empty(),
        Optional.ofNullable(entry.path("leaseFile").textValue()));
  }
}
