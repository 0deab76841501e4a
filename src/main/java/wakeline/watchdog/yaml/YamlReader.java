package wakeline.watchdog.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.watchdog.yaml.PythonYamlParser.PYYAML;
import static wakeline.watchdog.yaml.PythonYamlParser.RUAMEL;
import static wakeline.watchdog.yaml.PythonYamlParser.RUAMEL_OR_LIBYAML;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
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
import wakeline.net.SizeLimits;
import wakeline.watchdog.yaml.PythonYamlParser.Objection;

/**
 * Loads YAML within limits. It refuses what every Hermes refuses, and lists what only some do. Its
 * errors give a line, and never a value.
 */
final class YamlReader {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_VALUES = 1_000_000;
  private static final Tag UNQUOTED = new Tag("!unquoted");
  private static final String TOO_DEEP =
      "it is nested more than " + SizeLimits.MAX_DEPTH + " levels deep";

  private static final Pattern DECLARES_12 = Pattern.compile("(?m)^\uFEFF?%YAML +1\\.2\\b");
  private static final Pattern OTHER_VERSION =
      Pattern.compile("(?m)^\uFEFF?%YAML +(?!1\\.[12]\\b)\\d");

  private final Map<String, Node> anchors = new HashMap<>();
  private final List<Objection> objections = new ArrayList<>();
  private final boolean yaml12;
  private int values;

  /**
   * A loaded document.
   *
   * @param syntax says where each value stands in the text
   * @param as12 what a parser that obeys {@code %YAML 1.2} loads, which only some do
   */
  record Parsed(
      @Nullable Node syntax, YamlValue value, YamlValue as12, List<Objection> objections) {}

  private YamlReader(boolean yaml12) {
    this.yaml12 = yaml12;
  }

  static Parsed parse(String text) throws UnsafeConfigException {
    if (text.getBytes(UTF_8).length > MAX_BYTES) {
      throw new UnsafeConfigException("it is larger than the 4 MiB limit");
    }
    var reader = new YamlReader(false);
    Node syntax = reader.compose(text);
    if (syntax == null) {
      return new Parsed(null, new YamlValue.Null(), new YamlValue.Null(), reader.objections);
    }
    String prologue =
        text.substring(0, text.offsetByCodePoints(0, syntax.getStartMark().getIndex()));
    if (OTHER_VERSION.matcher(prologue).find()) {
      throw new UnsafeConfigException("its %YAML line names a version other than 1.1 or 1.2");
    }
    YamlValue value = reader.load(syntax, 0);
    YamlValue as12 =
        DECLARES_12.matcher(prologue).find() ? new YamlReader(true).load(syntax, 0) : value;
    return new Parsed(syntax, value, as12, reader.objections);
  }

  private @Nullable Node compose(String text) throws UnsafeConfigException {
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_BYTES);
    options.setNestingDepthLimit(SizeLimits.MAX_DEPTH);
    options.setMaxAliasesForCollections(MAX_VALUES);
    var leavesScalarsUntyped =
        new Resolver() {
          @Override
          public Tag resolve(NodeId kind, String value, boolean plain) {
            return kind == NodeId.scalar && plain ? UNQUOTED : super.resolve(kind, value, plain);
          }
        };
    try {
      var parser = new ParserImpl(new StreamReader(DisputedSyntax.forSnakeYaml(text)), options);
      Node syntax = new Composer(parser, leavesScalarsUntyped, options).getSingleNode();
      objections.addAll(DisputedSyntax.in(text, options));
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
      throw errorAt(e.getProblemMark(), "is not valid YAML (" + problem + ")");
    } catch (ReaderException e) {
      throw new UnsafeConfigException(
          "it holds the control character U+%04X".formatted(e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      boolean deep = String.valueOf(e.getMessage()).contains("Nesting Depth");
      throw new UnsafeConfigException(deep ? TOO_DEEP : "it is not valid YAML");
    }
  }

  private YamlValue load(Node node, int depth) throws UnsafeConfigException {
    // Aliases make both of these reachable from a short file.
    if (depth > SizeLimits.MAX_DEPTH) {
      throw new UnsafeConfigException(TOO_DEEP);
    }
    if (++values > MAX_VALUES) {
      throw new UnsafeConfigException("it expands to more than a million values");
    }
    if (node.getAnchor() != null
        && !anchors.computeIfAbsent(node.getAnchor(), _ -> node).equals(node)) {
      addObjection(node, "repeats the name of an anchor", PYYAML);
    }
    Tag tag = node.getTag();
    return switch (node) {
      case ScalarNode scalar -> scalar(scalar);
      case MappingNode mapping when tag.equals(Tag.MAP) || tag.equals(Tag.SET) ->
          mapping(mapping, depth);
      case SequenceNode sequence when tag.equals(Tag.SEQ) || isPairs(sequence) -> {
        List<YamlValue> items = new ArrayList<>();
        for (Node item : sequence.getValue()) {
          items.add(load(item, depth + 1));
        }
        yield new YamlValue.Sequence(items);
      }
      default -> throw unknownTag(node);
    };
  }

  private static boolean isPairs(SequenceNode node) {
    return (node.getTag().equals(Tag.OMAP) || node.getTag().equals(Tag.PAIRS))
        && node.getValue().stream()
            .allMatch(it -> it instanceof MappingNode pair && pair.getValue().size() == 1);
  }

  private YamlValue scalar(ScalarNode node) throws UnsafeConfigException {
    Tag tag = node.getTag();
    String text = node.getValue();
    if (tag.equals(Tag.STR)) {
      return new YamlValue.Text(text);
    }
    if (tag.equals(Tag.NULL)) {
      return new YamlValue.Null();
    }
    if (tag.equals(Tag.BINARY) && text.replaceAll("[^\\p{Alnum}+/=]", "").length() % 4 == 0) {
      return new YamlValue.Other(text);
    }
    if (tag.equals(Tag.FLOAT) && text.matches("[-+]?\\d+")) {
      return new YamlValue.Numeric(Double.parseDouble(text), false);
    }
    YamlValue value;
    try {
      value =
          yaml12 && tag.equals(UNQUOTED)
              ? YamlScalarParser.readAs12(text)
              : YamlScalarParser.read(text);
    } catch (IllegalArgumentException e) {
      throw errorAt(
          node.getStartMark(), "has a value that Hermes cannot load unless it is in quotes");
    }
    boolean fitsTag =
        switch (value) {
          case YamlValue.Bool _ -> tag.equals(Tag.BOOL) && text.length() > 1;
          case YamlValue.Numeric(_, boolean integer) -> tag.equals(integer ? Tag.INT : Tag.FLOAT);
          case YamlValue.Other _ -> tag.equals(Tag.TIMESTAMP);
          default -> false;
        };
    if (!fitsTag && !tag.equals(UNQUOTED)) {
      throw unknownTag(node);
    }
    return value;
  }

  /** To Python, {@code 1} and {@code 1.0} are the same key. */
  private YamlValue key(ScalarNode node, int depth) throws UnsafeConfigException {
    YamlValue key = node.getValue().equals("=") ? new YamlValue.Text("=") : load(node, depth);
    return key instanceof YamlValue.Numeric number
        ? new YamlValue.Numeric(number.value(), true)
        : key;
  }

  private YamlValue mapping(MappingNode node, int depth) throws UnsafeConfigException {
    Map<YamlValue, YamlValue> entries = new LinkedHashMap<>();
    List<YamlValue> inherited = new ArrayList<>();
    Set<YamlValue> keys = new HashSet<>();
    for (NodeTuple entry : node.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode name)) {
        throw errorAt(
            entry.getKeyNode().getStartMark(), "has a list or a section in place of a key");
      }
      YamlValue value = load(entry.getValueNode(), depth + 1);
      boolean merges = name.getTag().equals(UNQUOTED) && name.getValue().equals("<<");
      YamlValue key = merges ? new YamlValue.Other("<<") : key(name, depth);
      if (!keys.add(key)) {
        String problem = "repeats the key " + new YamlValue.Text(name.getValue()).brief();
        addObjection(name, problem, RUAMEL, RUAMEL_OR_LIBYAML);
      }
      // Where a repeated key is allowed, the last one wins.
      if (merges) {
        inherited.addAll(
            0, value instanceof YamlValue.Sequence(var items) ? items : List.of(value));
      } else {
        entries.put(key, value);
      }
    }
    for (YamlValue source : inherited) {
      if (!(source instanceof YamlValue.Mapping(var more))) {
        throw errorAt(node.getStartMark(), "merges something that is not a section");
      }
      more.forEach(entries::putIfAbsent);
    }
    return new YamlValue.Mapping(entries);
  }

  private void addObjection(Node node, String problem, PythonYamlParser... parsers) {
    objections.add(new Objection(node.getStartMark().getLine() + 1, problem, parsers));
  }

  private static UnsafeConfigException unknownTag(Node node) {
    return errorAt(node.getStartMark(), "has a YAML tag (a word after !) that cannot be loaded");
  }

  private static UnsafeConfigException errorAt(Mark mark, String problem) {
    return new UnsafeConfigException(mark.getLine() + 1, problem);
  }
}
