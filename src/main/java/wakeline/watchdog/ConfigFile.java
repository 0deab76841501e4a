package wakeline.watchdog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** The text of a config.yaml that is known to parse. Paths are dotted. */
final class ConfigFile {
  private static final Pattern COMMENT = Pattern.compile("(?m)(^|\\s)#");
  private static final Pattern REST_OF_LINE = Pattern.compile("[^\\r\\n]*(\\r\\n?|\\n)?");
  private static final Pattern ALIAS = Pattern.compile("\\s*:\\s*\\*[^\\s,}]+");
  private static final Pattern COMMA = Pattern.compile("\\s*,[ \\t]*");

  private final String text;
  private final @Nullable Node syntax;
  private final Yaml.Mapping root;

  ConfigFile(String text) throws UnsafeConfigException {
    YamlReader.Parsed parsed = YamlReader.parse(text);
    this.text = text;
    this.syntax = parsed.syntax();
    this.root = section(parsed.value(), "the file");
  }

  String text() {
    return text;
  }

  /** The text for Hermes's server, which refuses an empty document. */
  String asMapping() {
    return root.entries().isEmpty() ? "{}\n" : text;
  }

  /** Errs towards yes: a hash sign inside a quoted text counts. */
  boolean hasComments() {
    return COMMENT.matcher(text.replace("\uFEFF", "")).find();
  }

  /** The value at the path, if the key is there. A key with no value holds {@link Yaml.Null}. */
  Optional<Yaml> find(String path) throws UnsafeConfigException {
    int dot = path.lastIndexOf('.');
    Yaml.Mapping parent = root;
    if (dot >= 0) {
      String above = path.substring(0, dot);
      parent = section(find(above).orElseGet(Yaml.Null::new), '"' + above + ":\"");
    }
    return Optional.ofNullable(parent.entries().get(new Yaml.Text(path.substring(dot + 1))));
  }

  private static Yaml.Mapping section(Yaml value, String name) throws UnsafeConfigException {
    return switch (value) {
      case Yaml.Mapping mapping -> mapping;
      case Yaml.Null() -> new Yaml.Mapping(Map.of());
      default ->
          throw new UnsafeConfigException(
              name
                  + " holds "
                  + (value instanceof Yaml.Sequence ? "a list" : "one value")
                  + " where keys belong");
    };
  }

  /** This file less one key, and less its section if nothing else is in it. */
  ConfigFile without(String path) throws UnsafeConfigException {
    if (find(path).isEmpty()) {
      return this;
    }
    List<String> names = List.of(path.split("\\.", -1));
    Yaml.Mapping expected = minus(root, names);
    // The cut is a guess about the text. Only a file that loads as expected is ever returned.
    try {
      var edited = new ConfigFile(cut(syntax, names));
      if (edited.root.equals(expected)) {
        return edited;
      }
    } catch (UnsafeConfigException e) {
      // Its line numbers belong to a text that the user never sees.
    }
    throw new UnsafeConfigException(
        path
            + " cannot be removed without changing something else, as when a YAML anchor shares it");
  }

  private static Yaml.Mapping minus(Yaml.Mapping mapping, List<String> names) {
    var entries = new LinkedHashMap<>(mapping.entries());
    var key = new Yaml.Text(names.getFirst());
    if (entries.remove(key) instanceof Yaml.Mapping child && names.size() > 1) {
      Yaml.Mapping rest = minus(child, names.subList(1, names.size()));
      if (!rest.entries().isEmpty()) {
        entries.put(key, rest);
      }
    }
    return new Yaml.Mapping(entries);
  }

  private String cut(@Nullable Node node, List<String> names) {
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        if (entry.getKeyNode() instanceof ScalarNode key
            && key.getValue().equals(names.getFirst())) {
          boolean hasSiblings =
              names.size() > 1
                  && entry.getValueNode() instanceof MappingNode child
                  && child.getValue().size() > 1;
          return hasSiblings
              ? cut(entry.getValueNode(), names.subList(1, names.size()))
              : cut(entry, mapping.getFlowStyle());
        }
      }
    }
    return text;
  }

  private String cut(NodeTuple entry, FlowStyle style) {
    int from = offset(entry.getKeyNode().getStartMark());
    int to = end(entry);
    if (style == FlowStyle.FLOW) {
      Matcher comma = COMMA.matcher(text).region(to, text.length());
      to = comma.lookingAt() ? comma.end() : to;
    } else {
      from -= entry.getKeyNode().getStartMark().getColumn();
      Matcher rest = REST_OF_LINE.matcher(text).region(to, text.length());
      to = text.charAt(to - 1) != '\n' && rest.lookingAt() ? rest.end() : to;
    }
    return text.substring(0, from) + text.substring(to);
  }

  /** An alias has the marks of its anchor, which stands before the key. */
  private int end(NodeTuple entry) {
    int endOfKey = offset(entry.getKeyNode().getEndMark());
    Matcher alias = ALIAS.matcher(text).region(endOfKey, text.length());
    return alias.lookingAt() ? alias.end() : Math.max(endOfKey, end(entry.getValueNode()));
  }

  /** A block's own end mark lies past the comments that follow it, so its last value's is used. */
  private int end(Node node) {
    if (node instanceof CollectionNode<?> block && block.getFlowStyle() != FlowStyle.FLOW) {
      Object last = block.getValue().getLast();
      return last instanceof NodeTuple entry
          ? end(entry)
          : Math.max(offset(node.getStartMark()), end((Node) last));
    }
    return offset(node.getEndMark());
  }

  private int offset(Mark mark) {
    return text.offsetByCodePoints(0, mark.getIndex());
  }
}
