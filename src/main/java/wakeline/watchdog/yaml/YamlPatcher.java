package wakeline.watchdog.yaml;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * Changes one key in a YAML text and copies every other character. New lines take the text's own
 * indent and line ending. The caller checks what the result loads as.
 */
final class YamlPatcher {
  private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n?|\\n");
  private static final Pattern REST_OF_LINE = Pattern.compile("[^\\r\\n]*+(\\r\\n?|\\n)?");
  private static final Pattern ALIAS = Pattern.compile("\\s*:\\s*(\\*[^\\s,}]+)");
  private static final Pattern COMMA = Pattern.compile("\\s*,[ \\t]*");
  private static final Pattern COLON = Pattern.compile("[ \\t]*:");

  private final String text;
  private final @Nullable Node root;
  private final YamlComments comments;
  private final String newline;

  YamlPatcher(String text, @Nullable Node root) {
    this.text = text;
    this.root = root;
    comments = new YamlComments(text, root);
    newline = LINE_BREAK.matcher(text).results().findFirst().map(MatchResult::group).orElse("\n");
  }

  List<String> comments() {
    return comments.all();
  }

  String put(List<String> names, String value) {
    if (root instanceof MappingNode mapping) {
      return put(mapping, names, value);
    }
    if (root == null) {
      return insertLines(text.length(), block(names, value, 0));
    }
    // The document is an explicit null, or only its start marker.
    int from = offset(root.getStartMark());
    String emptied = splice(from, offset(root.getEndMark()), "");
    return new YamlPatcher(emptied, null).insertLines(from, block(names, value, 0));
  }

  private String put(MappingNode mapping, List<String> names, String value) {
    Optional<NodeTuple> found = entry(mapping, names.getFirst());
    if (found.isEmpty()) {
      return add(mapping, names, value);
    }
    NodeTuple entry = found.get();
    List<String> rest = names.subList(1, names.size());
    if (rest.isEmpty()) {
      return replaceValue(entry, value);
    }
    Optional<MatchResult> alias = alias(entry);
    if (alias.isPresent() && entry.getValueNode() instanceof MappingNode) {
      // The anchor's section has other users, so this one inherits from it and adds the key.
      return replaceValue(entry, "{<<: " + alias.get().group(1) + ", " + flow(rest, value) + "}");
    }
    if (entry.getValueNode() instanceof MappingNode child) {
      return put(child, rest, value);
    }
    if (isFlow(mapping) || end(entry) > afterColon(entry)) {
      return replaceValue(entry, "{" + flow(rest, value) + "}");
    }
    return insertLines(endOfLine(end(entry)), block(rest, value, column(entry) + indentStep()));
  }

  private String add(MappingNode mapping, List<String> names, String value) {
    List<NodeTuple> entries = mapping.getValue();
    if (!isFlow(mapping)) {
      NodeTuple last = entries.getLast();
      int at = endOfLine(end(last));
      // A line break after a final text block would become part of that text.
      if (!startsLine(at) && endsInTextBlock(mapping)) {
        at = offset(last.getKeyNode().getStartMark()) - column(last);
      }
      return insertLines(at, block(names, value, column(last)));
    }
    int at = entries.isEmpty() ? offset(mapping.getEndMark()) - 1 : end(entries.getLast());
    return splice(at, at, (entries.isEmpty() ? "" : ", ") + flow(names, value));
  }

  private String replaceValue(NodeTuple entry, String value) {
    int colon = afterColon(entry);
    int to = end(entry);
    int from =
        alias(entry).map(it -> it.start(1)).orElse(offset(entry.getValueNode().getStartMark()));
    // A text block ends with its last line's break.
    String lineEnd = startsLine(to) ? newline : "";
    boolean apart = from > colon && from < to && !isBlock(entry.getValueNode());
    return apart ? splice(from, to, value + lineEnd) : splice(colon, to, " " + value + lineEnd);
  }

  /**
   * Removes the key and, if asked, the headings of sections that hold nothing else. A comment on
   * one of these lines is left, on a line of its own.
   */
  String remove(List<String> names, boolean headings) {
    return root instanceof MappingNode mapping ? remove(mapping, names, headings) : text;
  }

  private String remove(MappingNode mapping, List<String> names, boolean headings) {
    return entry(mapping, names.getFirst())
        .map(
            entry -> {
              List<String> rest = names.subList(1, names.size());
              if (rest.isEmpty() || !(entry.getValueNode() instanceof MappingNode child)) {
                return removeEntry(mapping, entry);
              }
              return headings && holdsOnly(child, rest)
                  ? removeEntry(mapping, entry)
                  : remove(child, rest, headings);
            })
        .orElse(text);
  }

  private static boolean holdsOnly(MappingNode mapping, List<String> names) {
    return mapping.getValue().size() == 1
        && (names.size() == 1
            || (mapping.getValue().getFirst().getValueNode() instanceof MappingNode child
                && holdsOnly(child, names.subList(1, names.size()))));
  }

  private String removeEntry(MappingNode parent, NodeTuple entry) {
    int from = offset(entry.getKeyNode().getStartMark());
    int to = end(entry);
    if (!isFlow(parent)) {
      int start = from - column(entry);
      return splice(start, endOfLine(to), comments.within(start, endOfLine(to)));
    }
    Matcher comma = COMMA.matcher(text).region(to, text.length());
    if (comma.lookingAt()) {
      return splice(from, comma.end(), "");
    }
    int index = parent.getValue().indexOf(entry);
    int previous = index == 0 ? from : end(parent.getValue().get(index - 1));
    return splice(COMMA.matcher(text).region(previous, from).matches() ? previous : from, to, "");
  }

  /** After a last line with no break, the new last line has none either. */
  private String insertLines(int at, String lines) {
    return splice(at, at, startsLine(at) ? lines + newline : newline + lines);
  }

  private String block(List<String> names, String value, int column) {
    String key = " ".repeat(column) + names.getFirst() + ":";
    return names.size() == 1
        ? key + " " + value
        : key + newline + block(names.subList(1, names.size()), value, column + indentStep());
  }

  private static String flow(List<String> names, String value) {
    List<String> rest = names.subList(1, names.size());
    return names.getFirst() + ": " + (rest.isEmpty() ? value : "{" + flow(rest, value) + "}");
  }

  private int indentStep() {
    List<NodeTuple> top = root instanceof MappingNode mapping ? mapping.getValue() : List.of();
    for (NodeTuple entry : top) {
      if (entry.getValueNode() instanceof MappingNode child && !isFlow(child)) {
        return Math.max(1, column(child.getValue().getFirst()) - column(entry));
      }
    }
    return 2;
  }

  /** Where Hermes allows a repeated key, the last one counts. */
  private static Optional<NodeTuple> entry(MappingNode mapping, String name) {
    return mapping.getValue().reversed().stream()
        .filter(it -> it.getKeyNode() instanceof ScalarNode key && key.getValue().equals(name))
        .findFirst();
  }

  private int afterColon(NodeTuple entry) {
    int endOfKey = offset(entry.getKeyNode().getEndMark());
    Matcher colon = COLON.matcher(text).region(endOfKey, text.length());
    return colon.lookingAt() ? colon.end() : endOfKey;
  }

  /** An alias has the marks of its anchor, so it must be found in the text. */
  private Optional<MatchResult> alias(NodeTuple entry) {
    Matcher alias =
        ALIAS.matcher(text).region(offset(entry.getKeyNode().getEndMark()), text.length());
    return alias.lookingAt() ? Optional.of(alias.toMatchResult()) : Optional.empty();
  }

  private int end(NodeTuple entry) {
    return alias(entry)
        .map(MatchResult::end)
        .orElseGet(() -> Math.max(afterColon(entry), end(entry.getValueNode())));
  }

  /** A block's own end mark lies past the comments that follow it, so its last value's is used. */
  private int end(Node node) {
    if (!isBlock(node)) {
      return offset(node.getEndMark());
    }
    return node instanceof MappingNode mapping
        ? end(mapping.getValue().getLast())
        : Math.max(offset(node.getStartMark()), end(lastOf(node)));
  }

  private int endOfLine(int at) {
    Matcher rest = REST_OF_LINE.matcher(text).region(at, text.length());
    return !startsLine(at) && rest.lookingAt() ? rest.end() : at;
  }

  private boolean startsLine(int at) {
    return at == 0 || "\r\n\uFEFF".indexOf(text.charAt(at - 1)) >= 0;
  }

  private static boolean endsInTextBlock(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getScalarStyle() == ScalarStyle.LITERAL
          || scalar.getScalarStyle() == ScalarStyle.FOLDED;
    }
    return isBlock(node) && endsInTextBlock(lastOf(node));
  }

  private static Node lastOf(Node block) {
    Object last = ((CollectionNode<?>) block).getValue().getLast();
    return last instanceof NodeTuple entry ? entry.getValueNode() : (Node) last;
  }

  private static boolean isBlock(Node node) {
    return node instanceof CollectionNode<?> collection && !isFlow(collection);
  }

  private static boolean isFlow(CollectionNode<?> node) {
    return node.getFlowStyle() == FlowStyle.FLOW;
  }

  private static int column(NodeTuple entry) {
    return entry.getKeyNode().getStartMark().getColumn();
  }

  private int offset(Mark mark) {
    return text.offsetByCodePoints(0, mark.getIndex());
  }

  private String splice(int from, int to, String replacement) {
    return text.substring(0, from) + replacement + text.substring(to);
  }
}
