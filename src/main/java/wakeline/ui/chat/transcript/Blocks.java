package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.text.TextAlignment;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.task.list.items.TaskListItemMarker;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.ThematicBreak;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.chat.transcript.Look.Kind;

/** Sets Markdown's blocks as lines. */
final class Blocks {
  /** Column weights move in steps, so that a growing table is seldom laid out anew. */
  private static final int WEIGHT_STEP = 6;

  private static final int HEAVIEST = 42;

  private final List<Line> lines = new ArrayList<>();
  private final CodeColours colours;

  /** Waits for the first line of its item. */
  private Span.@Nullable Marker marker;

  private Blocks(CodeColours colours) {
    this.colours = colours;
  }

  static List<Line> of(Node block, CodeColours colours) {
    var blocks = new Blocks(colours);
    blocks.block(block, Look.of(Kind.AGENT));
    return blocks.lines;
  }

  static List<Node> childrenOf(Node parent) {
    List<Node> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      children.add(child);
    }
    return children;
  }

  private void block(Node block, Look look) {
    switch (block) {
      case Heading heading when heading.getLevel() == 1 -> prose(block, look.as(Kind.HEADING_1));
      case Heading heading when heading.getLevel() == 2 -> prose(block, look.as(Kind.HEADING_2));
      case Heading _ -> prose(block, look.as(Kind.HEADING_3));
      case BlockQuote _ -> children(block, look.inside(true), true);
      case ListBlock list -> list(list, look);
      case FencedCodeBlock code ->
          code(Objects.toString(code.getInfo(), "").split("\\s", 2)[0], code.getLiteral(), look);
      case IndentedCodeBlock code -> code("", code.getLiteral(), look);
      case HtmlBlock html ->
          html.getLiteral().lines().forEach(line -> words(List.of(Words.plain(line)), look));
      case TableBlock table -> table(table, look);
      case ThematicBreak _ -> add(Line.empty(look.as(Kind.RULE)));
      case LinkReferenceDefinition _, TaskListItemMarker _ -> {}
      default -> prose(block, look);
    }
  }

  private void children(Node parent, Look look, boolean spaced) {
    int start = lines.size();
    for (Node child : childrenOf(parent)) {
      if (spaced && lines.size() > start) {
        lines.add(Line.empty(look.as(Kind.BREAK)));
      }
      block(child, look);
    }
  }

  private void list(ListBlock list, Look outer) {
    flushMarker(outer);
    Look look = outer.inside(false);
    String indent = "  ".repeat(outer.depth());
    long number =
        list instanceof OrderedList ordered
            ? Objects.requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : -1;
    for (Node item : childrenOf(list)) {
      if (!list.isTight() && item.getPrevious() != null) {
        lines.add(Line.empty(look.as(Kind.BREAK)));
      }
      if (item.getFirstChild() instanceof TaskListItemMarker task) {
        marker =
            task.isChecked()
                ? new Span.Marker("Done", Feather.CHECK_SQUARE, indent + "- [x] ")
                : new Span.Marker("Not done", Feather.SQUARE, indent + "- [ ] ");
      } else if (number >= 0) {
        marker = new Span.Marker(number + ".", null, indent + number + ". ");
      } else {
        marker = new Span.Marker(outer.depth() % 2 == 0 ? "•" : "◦", null, indent + "- ");
      }
      number += number >= 0 ? 1 : 0;
      children(item, look, !list.isTight());
      flushMarker(look);
    }
  }

  private void prose(Node block, Look look) {
    Inlines.of(block).forEach(line -> words(line, look));
  }

  private void words(List<Words> words, Look look) {
    List<Span> spans = new ArrayList<>(words);
    if (marker != null) {
      spans.addFirst(marker);
      marker = null;
    }
    lines.addAll(Line.set(look, spans));
  }

  /** An item that does not begin with words has its marker on a line of its own. */
  private void flushMarker(Look look) {
    if (marker != null) {
      words(List.of(), look.as(Kind.AGENT));
    }
  }

  private void add(Line line) {
    flushMarker(line.look());
    lines.add(line);
  }

  private void code(String language, String source, Look look) {
    add(Line.of(look.as(Kind.CODE_HEAD), new Span.CodeHead(language)));
    lines.addAll(colours.of(language, source.lines().toList(), look.as(Kind.CODE)));
    lines.add(Line.empty(look.as(Kind.CODE_FOOT)));
  }

  private void table(TableBlock table, Look look) {
    List<List<Span.Cell>> rows =
        childrenOf(table).stream()
            .flatMap(section -> childrenOf(section).stream())
            .map(row -> childrenOf(row).stream().map(it -> cell((TableCell) it)).toList())
            .toList();
    int[] weights = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<Span.Cell> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        weights[column] = Math.max(weights[column], row.get(column).weight());
      }
    }
    boolean head = true;
    for (List<Span.Cell> row : rows) {
      List<Span.Cell> cells = new ArrayList<>();
      for (Span.Cell cell : row) {
        cells.add(new Span.Cell(cell.words(), weights[cells.size()], cell.alignment()));
      }
      add(Line.of(look.as(Kind.TABLE), new Span.Row(cells, head)));
      head = false;
    }
  }

  private static Span.Cell cell(TableCell cell) {
    List<Words> words = new ArrayList<>();
    for (List<Words> line : Inlines.of(cell)) {
      if (!words.isEmpty()) {
        words.add(Words.plain(" "));
      }
      words.addAll(line);
    }
    int length = words.stream().mapToInt(it -> it.text().length()).sum();
    TextAlignment alignment =
        switch (cell.getAlignment()) {
          case null -> TextAlignment.LEFT;
          case LEFT -> TextAlignment.LEFT;
          case CENTER -> TextAlignment.CENTER;
          case RIGHT -> TextAlignment.RIGHT;
        };
    return new Span.Cell(
        words, Math.min(HEAVIEST, (length / WEIGHT_STEP + 2) * WEIGHT_STEP), alignment);
  }
}
