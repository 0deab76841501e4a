package wakeline.watchdog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import wakeline.link.Limits;

/**
 * Loads YAML within limits. It must refuse whatever any Hermes refuses, because an older one takes
 * such a file for empty and saves over it. Its errors give a line, and never a value.
 */
final class YamlReader {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_VALUES = 1_000_000;
  private static final Tag UNQUOTED = new Tag("!unquoted");
  private static final String TOO_DEEP = "it is nested more than " + Limits.DEPTH + " levels deep";

  private final Map<String, Node> anchors = new HashMap<>();
  private int values;

  /** A loaded document, with the syntax tree that says where each value stands in the text. */
  record Parsed(@Nullable Node syntax, Yaml value) {}

  private YamlReader() {}

  static Parsed parse(String text) throws UnsafeConfigException {
    if (text.getBytes(UTF_8).length > MAX_BYTES) {
      throw new UnsafeConfigException("it is larger than the 4 MiB limit");
    }
    Node syntax = compose(text);
    return new Parsed(syntax, syntax == null ? new Yaml.Null() : new YamlReader().load(syntax, 0));
  }

  private static @Nullable Node compose(String text) throws UnsafeConfigException {
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_BYTES);
    options.setNestingDepthLimit(Limits.DEPTH);
    options.setMaxAliasesForCollections(MAX_VALUES);
    var leavesScalarsUntyped =
        new Resolver() {
          @Override
          public Tag resolve(NodeId kind, String value, boolean plain) {
            return kind == NodeId.scalar && plain ? UNQUOTED : super.resolve(kind, value, plain);
          }
        };
    try {
      var parser = new ParserImpl(new StreamReader(text), options);
      Node syntax = new Composer(parser, leavesScalarsUntyped, options).getSingleNode();
      LibyamlRules.check(text, options);
      return syntax;
    } catch (MarkedYAMLException e) {
      // The full message quotes the line, and an "alias" may be a password that starts with a star.
      String problem = e.getProblem().replaceFirst("(?s)(alias|tag handle|not allowed).*", "$1");
      if (problem.contains("(TAB)")) {
        problem = "it has a tab where only spaces may stand";
      } else if (problem.contains("another document")) {
        problem = "it starts a second document";
      }
      // Text pasted from a web page fails with no visible cause, often a line further on.
      int line = e.getProblemMark().getLine();
      if (text.lines()
          .limit(line + 1L)
          .skip(Math.max(0, line - 1))
          .anyMatch(l -> l.contains("\u00A0"))) {
        problem = "there is a no-break space on it or just above it";
      }
      throw at(e.getProblemMark(), "is not valid YAML (" + problem + ")");
    } catch (ReaderException e) {
      throw new UnsafeConfigException(
          "it holds the control character U+%04X".formatted(e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      boolean deep = String.valueOf(e.getMessage()).contains("Nesting Depth");
      throw new UnsafeConfigException(deep ? TOO_DEEP : "it is not valid YAML");
    }
  }

  private Yaml load(Node node, int depth) throws UnsafeConfigException {
    // Aliases make both of these reachable from a short file.
    if (depth > Limits.DEPTH) {
      throw new UnsafeConfigException(TOO_DEEP);
    }
    if (++values > MAX_VALUES) {
      throw new UnsafeConfigException("it expands to more than a million values");
    }
    if (node.getAnchor() != null
        && !anchors.computeIfAbsent(node.getAnchor(), _ -> node).equals(node)) {
      throw at(node.getStartMark(), "repeats the name of an anchor");
    }
    return switch (node) {
      case ScalarNode scalar -> scalar(scalar);
      case MappingNode mapping when node.getTag().equals(Tag.MAP) -> mapping(mapping, depth);
      case SequenceNode sequence when node.getTag().equals(Tag.SEQ) -> {
        List<Yaml> items = new ArrayList<>();
        for (Node item : sequence.getValue()) {
          items.add(load(item, depth + 1));
        }
        yield new Yaml.Sequence(items);
      }
      default -> throw unknownTag(node);
    };
  }

  private static Yaml scalar(ScalarNode node) throws UnsafeConfigException {
    Tag tag = node.getTag();
    if (tag.equals(Tag.STR)) {
      return new Yaml.Text(node.getValue());
    }
    Yaml value;
    try {
      value = YamlScalar.read(node.getValue());
    } catch (IllegalArgumentException e) {
      throw at(node.getStartMark(), "has a value that Hermes cannot load unless it is in quotes");
    }
    boolean fitsTag =
        switch (value) {
          case Yaml.Null _ -> tag.equals(Tag.NULL);
          case Yaml.Bool _ -> tag.equals(Tag.BOOL) && node.getValue().length() > 1;
          case Yaml.Numeric _ ->
              (tag.equals(Tag.INT) && node.getValue().matches("[-+]?\\d+"))
                  || (tag.equals(Tag.FLOAT)
                      && node.getValue().matches("[-+]?(0|[1-9]\\d*)(\\.\\d*)?"));
          default -> false;
        };
    if (!fitsTag && !tag.equals(UNQUOTED)) {
      throw unknownTag(node);
    }
    return tag.equals(Tag.FLOAT) && value instanceof Yaml.Numeric number
        ? new Yaml.Numeric(number.value(), false)
        : value;
  }

  /** To Python, {@code 1} and {@code 1.0} are the same key. */
  private Yaml key(ScalarNode node, int depth) throws UnsafeConfigException {
    Yaml key = load(node, depth);
    return key instanceof Yaml.Numeric number ? new Yaml.Numeric(number.value(), true) : key;
  }

  private Yaml mapping(MappingNode node, int depth) throws UnsafeConfigException {
    Map<Yaml, Yaml> entries = new LinkedHashMap<>();
    List<Yaml> inherited = null;
    for (NodeTuple entry : node.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw at(entry.getKeyNode().getStartMark(), "has a list or a section in place of a key");
      }
      Yaml value = load(entry.getValueNode(), depth + 1);
      boolean merges = key.getTag().equals(UNQUOTED) && key.getValue().equals("<<");
      if (merges ? inherited != null : entries.put(key(key, depth), value) != null) {
        throw at(key.getStartMark(), "repeats the key " + new Yaml.Text(key.getValue()).brief());
      }
      if (merges) {
        inherited = value instanceof Yaml.Sequence(var items) ? items : List.of(value);
      }
    }
    for (Yaml source : inherited == null ? List.<Yaml>of() : inherited) {
      if (!(source instanceof Yaml.Mapping(var more))) {
        throw at(node.getStartMark(), "merges something that is not a section");
      }
      more.forEach(entries::putIfAbsent);
    }
    return new Yaml.Mapping(entries);
  }

  private static UnsafeConfigException unknownTag(Node node) {
    return at(node.getStartMark(), "has a YAML tag (a word after !) that cannot be loaded");
  }

  private static UnsafeConfigException at(Mark mark, String problem) {
    return new UnsafeConfigException(mark.getLine() + 1, problem);
  }
}
