package wakeline.watchdog.yaml;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Finds the comments of a YAML text. A hash sign in a key or a value starts none. */
final class YamlComments {
  private static final Pattern COMMENT = Pattern.compile("#[^\\r\\n]*");
  private static final Pattern LINE =
      Pattern.compile("([ \\t]*+)([^#\\r\\n]*+)([^\\r\\n]*+)(\\r\\n?|\\n|\\z)");

  /** This is the text with each character of every scalar replaced by an x. */
  private final String masked;

  YamlComments(String text, @Nullable Node root) {
    int[] source = text.codePoints().toArray();
    var scalars = new BitSet();
    mark(root, source, scalars);
    var out = new StringBuilder();
    for (int i = 0; i < source.length; i++) {
      if (scalars.get(i)) {
        out.repeat('x', Character.charCount(source[i]));
      } else {
        out.appendCodePoint(source[i]);
      }
    }
    masked = out.toString();
  }

  List<String> all() {
    return COMMENT.matcher(masked).results().map(MatchResult::group).toList();
  }

  /** Returns what is left of these whole lines without their keys and values. */
  String within(int from, int to) {
    return LINE.matcher(masked)
        .region(from, to)
        .results()
        .filter(line -> line.group(2).isEmpty() || !line.group(3).isEmpty())
        .map(line -> line.group(1) + line.group(3) + line.group(4))
        .collect(joining());
  }

  private static void mark(@Nullable Node node, int[] source, BitSet scalars) {
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        mark(entry.getKeyNode(), source, scalars);
        mark(entry.getValueNode(), source, scalars);
      }
    } else if (node instanceof SequenceNode sequence) {
      sequence.getValue().forEach(item -> mark(item, source, scalars));
    } else if (node instanceof ScalarNode scalar) {
      int from = scalar.getStartMark().getIndex();
      int to = scalar.getEndMark().getIndex();
      if (scalar.getScalarStyle() == ScalarStyle.LITERAL
          || scalar.getScalarStyle() == ScalarStyle.FOLDED) {
        // The line that opens a text block may end in a comment.
        while (from < to && source[from] != '\n' && source[from] != '\r') {
          from++;
        }
        from += from + 1 < to && source[from] == '\r' && source[from + 1] == '\n' ? 2 : 1;
      }
      scalars.set(Math.min(from, to), to);
    }
  }
}
