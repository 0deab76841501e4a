package wakeline.demo.ops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import wakeline.demo.wire.DemoJson;

/** Reads a YAML mapping as JSON, and rewrites one while keeping its comments and key order. */
public final class YamlText {
  private YamlText() {}

  /** Returns the document, which is a null node if it is empty. Throws {@link YAMLException}. */
  public static JsonNode parse(String text) {
    var options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    var constructor =
        new SafeConstructor(options) {
          @Override
          protected Object constructObject(Node node) {
            if (node.isTwoStepsConstruction()) {
              throw new YAMLException("an alias refers to its own parent");
            }
            return super.constructObject(node);
          }
        };
    var yaml = new Yaml(constructor);
    try {
      return DemoJson.MAPPER.valueToTree(yaml.load(text));
    } catch (IllegalArgumentException | ClassCastException e) {
      throw new YAMLException("a key or a tagged value is of the wrong type", e);
    }
  }

  /** Writes {@code wanted} in the layout of {@code text}, which must parse. */
  static String rewrite(String text, ObjectNode wanted) {
    var layout = new DumperOptions();
    layout.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    layout.setProcessComments(true);
    var yaml = new Yaml(new LoaderOptions().setProcessComments(true), layout);
    String fresh = yaml.dump(plain(wanted));
    try {
      Node root = yaml.compose(new StringReader(text));
      if (!(root instanceof MappingNode)) {
        return fresh;
      }
      var edited = new StringWriter();
      yaml.serialize(edit(yaml, root, parse(text), wanted), edited);
      // An anchor can carry an edit to other keys. The values matter more than the comments.
      return parse(edited.toString()).equals(wanted) ? edited.toString() : fresh;
    } catch (YAMLException commentInAnAwkwardPlace) {
      return fresh;
    }
  }

  private static Node edit(Yaml yaml, Node node, JsonNode before, JsonNode wanted) {
    if (before.equals(wanted)) {
      return node;
    }
    if (!(node instanceof MappingNode mapping) || !wanted.isObject() || wanted.isEmpty()) {
      Node replacement = yaml.represent(plain(wanted));
      replacement.setInLineComments(node.getInLineComments());
      return replacement;
    }
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (entry.getKeyNode() instanceof ScalarNode key && wanted.has(key.getValue())) {
        String name = key.getValue();
        entries.put(
            name,
            new NodeTuple(
                key, edit(yaml, entry.getValueNode(), before.path(name), wanted.path(name))));
      }
    }
    for (var field : wanted.properties()) {
      entries.computeIfAbsent(
          field.getKey(),
          name -> new NodeTuple(yaml.represent(name), yaml.represent(plain(field.getValue()))));
    }
    mapping.setValue(new ArrayList<>(entries.values()));
    return mapping;
  }

  private static @Nullable Object plain(JsonNode value) {
    return DemoJson.MAPPER.convertValue(value, Object.class);
  }
}
