package wakeline.ui.chat.markdown;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;

/** Renders Markdown's blocks as lines. */
final class BlockRenderer {
  /** Column weights move in steps, so that a growing table is seldom laid out anew. */
  private static final int WEIGHT_STEP = 6;

  private static final int MAX_WEIGHT = 42;

  private final List<StyledLine> lines = new ArrayList<>();
  private final SyntaxHighlighter highlighter;

  /** A marker is kept here until the first line of its item is added. */
  private Span.@Nullable ListMarker pendingMarker;

  private BlockRenderer(SyntaxHighlighter highlighter) {
    this.highlighter = highlighter;
  }

  static List<StyledLine> render(Node block, SyntaxHighlighter highlighter) {
    var renderer = new BlockRenderer(highlighter);
    renderer.block(block, LineStyle.of(Kind.AGENT));
    return renderer.lines;
  }

  static List<Node> childrenOf(Node parent) {
    List<Node> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      children.add(child);
    }
    return children;
  }

  private void block(Node block, LineStyle style) {
    switch (block) {
      case Heading heading when heading.getLevel() == 1 ->
          paragraph(block, style.withKind(Kind.HEADING_1));
      case Heading heading when heading.getLevel() == 2 ->
          paragraph(block, style.withKind(Kind.HEADING_2));
      case Heading _ -> paragraph(block, style.withKind(Kind.HEADING_3));
      case BlockQuote _ -> children(block, style.nested(true), true);
      case ListBlock list -> list(list, style);
      case FencedCodeBlock code ->
          code(Objects.toString(code.getInfo(), "").split("\\s", 2)[0], code.getLiteral(), style);
      case IndentedCodeBlock code -> code("", code.getLiteral(), style);
      case HtmlBlock html ->
          html.getLiteral().lines().forEach(line -> addText(List.of(TextSpan.plain(line)), style));
      case TableBlock table -> table(table, style);
      case MathExtension.BlockFormula formula -> formula(formula, style);
      case ThematicBreak _ -> add(StyledLine.empty(style.withKind(Kind.RULE)));
      case LinkReferenceDefinition _, TaskListItemMarker _ -> {}
      default -> paragraph(block, style);
    }
  }

  private void children(Node parent, LineStyle style, boolean spaced) {
    int start = lines.size();
    for (Node child : childrenOf(parent)) {
      if (spaced && lines.size() > start) {
        lines.add(StyledLine.empty(style.withKind(Kind.BREAK)));
      }
      block(child, style);
    }
  }

  private void list(ListBlock list, LineStyle outer) {
    flushMarker(outer);
    LineStyle style = outer.nested(false);
    String indent = "  ".repeat(outer.depth());
    long number =
        list instanceof OrderedList ordered
            ? Objects.requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : -1;
    for (Node item : childrenOf(list)) {
      if (!list.isTight() && item.getPrevious() != null) {
        lines.add(StyledLine.empty(style.withKind(Kind.BREAK)));
      }
      if (item.getFirstChild() instanceof TaskListItemMarker task) {
        pendingMarker =
            task.isChecked()
                ? new Span.ListMarker("Done", Feather.CHECK_SQUARE, indent + "- [x] ")
                : new Span.ListMarker("Not done", Feather.SQUARE, indent + "- [ ] ");
      } else if (number >= 0) {
        pendingMarker = new Span.ListMarker(number + ".", null, indent + number + ". ");
      } else {
        pendingMarker =
            new Span.ListMarker(outer.depth() % 2 == 0 ? "•" : "◦", null, indent + "- ");
      }
      number += number >= 0 ? 1 : 0;
      children(item, style, !list.isTight());
      flushMarker(style);
    }
  }

  private void paragraph(Node block, LineStyle style) {
    InlineRenderer.Rendered text = InlineRenderer.render(block);
    for (List<Span> line : text.lines()) {
      boolean blank =
          line.stream().allMatch(it -> it instanceof TextSpan span && span.text().isBlank());
      if (line.size() == 1
          && line.getFirst() instanceof Span.Formula formula
          && formula.display()) {
        add(StyledLine.of(style.withKind(Kind.FORMULA), formula));
      } else if (!blank || text.files().isEmpty()) {
        addText(line, style);
      }
    }
    addFiles(text.files(), style);
  }

  private void addFiles(Set<String> paths, LineStyle style) {
    paths.forEach(
        path ->
            add(StyledLine.of(style.withKind(Kind.FILE), new Span.File(path, Optional.empty()))));
  }

  /** Until it is closed, a formula is shown as it is written. */
  private void formula(MathExtension.BlockFormula formula, LineStyle style) {
    String latex = String.join("\n", formula.lines).strip();
    if (formula.closed) {
      add(StyledLine.of(style.withKind(Kind.FORMULA), new Span.Formula(latex, true)));
    } else {
      (formula.opening + "\n" + latex)
          .lines()
          .forEach(line -> addText(List.of(TextSpan.plain(line)), style));
    }
  }

  private void addText(List<Span> texts, LineStyle style) {
    List<Span> spans = new ArrayList<>(texts);
    if (pendingMarker != null) {
      spans.addFirst(pendingMarker);
      pendingMarker = null;
    }
    lines.addAll(StyledLine.split(style, spans));
  }

  /** An item that does not begin with text has its marker on a line of its own. */
  private void flushMarker(LineStyle style) {
    if (pendingMarker != null) {
      addText(List.of(), style.withKind(Kind.AGENT));
    }
  }

  private void add(StyledLine line) {
    flushMarker(line.style());
    lines.add(line);
  }

  private void code(String language, String source, LineStyle style) {
    add(StyledLine.of(style.withKind(Kind.CODE_HEAD), new Span.CodeHeader(language)));
    lines.addAll(
        highlighter.highlight(language, source.lines().toList(), style.withKind(Kind.CODE)));
    lines.add(StyledLine.empty(style.withKind(Kind.CODE_FOOT)));
  }

  private void table(TableBlock table, LineStyle style) {
    Set<String> files = new LinkedHashSet<>();
    List<List<Span.Cell>> rows =
        childrenOf(table).stream()
            .flatMap(section -> childrenOf(section).stream())
            .map(row -> childrenOf(row).stream().map(it -> cell((TableCell) it, files)).toList())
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
        cells.add(new Span.Cell(cell.lines(), weights[cells.size()], cell.alignment()));
      }
      add(StyledLine.of(style.withKind(Kind.TABLE), new Span.TableRow(cells, head)));
      head = false;
    }
    addFiles(files, style);
  }

  /** Adds the files that the cell names to those that are shown below the table. */
  private static Span.Cell cell(TableCell cell, Set<String> files) {
    InlineRenderer.Rendered text = InlineRenderer.render(cell);
    files.addAll(text.files());
    int length =
        text.lines().stream()
            .mapToInt(
                line -> new StyledLine(LineStyle.of(Kind.TABLE), line, false).copyText().length())
            .max()
            .orElse(0);
    TextAlignment alignment =
        switch (cell.getAlignment()) {
          case null -> TextAlignment.LEFT;
          case LEFT -> TextAlignment.LEFT;
          case CENTER -> TextAlignment.CENTER;
          case RIGHT -> TextAlignment.RIGHT;
        };
    return new Span.Cell(
        text.lines(), Math.min(MAX_WEIGHT, (length / WEIGHT_STEP + 2) * WEIGHT_STEP), alignment);
  }
}
