package wakeline.ui.chat.markdown;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.task.list.items.TaskListItemsExtension;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.StyledLine;

/**
 * Renders one reply's Markdown as lines. While the reply grows, only its last blocks are parsed
 * again. A block is settled once the first line of the next is complete, since nothing later can
 * reopen it.
 */
public final class MarkdownRenderer {
  private static final Parser PARSER =
      Parser.builder()
          .extensions(
              List.of(
                  TablesExtension.create(),
                  // One tilde is far more often "about" or a home folder.
                  StrikethroughExtension.builder().requireTwoTildes(true).build(),
                  new CjkExtension(),
                  new MathExtension(),
                  AutolinkExtension.create(),
                  TaskListItemsExtension.create()))
          .customInlineContentParserFactory(FileReferences.PARSER)
          .customInlineContentParserFactory(new FileNameParser())
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .build();

  private final SyntaxHighlighter highlighter = new SyntaxHighlighter();
  private String settledSource = "";
  private List<StyledLine> settled = List.of();

  /** Renders a finished reply, in which a link may also be defined after its use. */
  public static List<StyledLine> renderFinished(String source) {
    return new MarkdownRenderer().renderPartial(source);
  }

  public List<StyledLine> renderPartial(String source) {
    if (!source.startsWith(settledSource)) {
      settledSource = "";
      settled = List.of();
    }
    try {
      return renderUnsettled(source);
    } catch (StackOverflowError | IllegalArgumentException _) {
      // The source is nested thousands deep, or exceeds another limit of the parser.
      return StyledLine.plain(Kind.AGENT, source);
    }
  }

  private List<StyledLine> renderUnsettled(String source) {
    int base = settledSource.length();
    String open = source.substring(base);
    List<StyledLine> lines = new ArrayList<>(settled);
    int settledLines = settled.size();
    int settledEnd = 0;
    for (Node block : BlockRenderer.childrenOf(PARSER.parse(open))) {
      if (!block.getSourceSpans().isEmpty()) {
        int start = block.getSourceSpans().getFirst().getInputIndex();
        if (open.indexOf('\n', start) >= 0 && isAfterBlankLine(open, start)) {
          settledEnd = start;
          settledLines = lines.size();
        }
      }
      List<StyledLine> more = BlockRenderer.render(block, highlighter);
      if (!lines.isEmpty() && !more.isEmpty()) {
        lines.add(StyledLine.empty(LineStyle.of(Kind.BREAK)));
      }
      lines.addAll(more);
    }
    if (settledEnd > 0) {
      settledSource = source.substring(0, base + settledEnd);
      settled = List.copyOf(lines.subList(0, settledLines));
    }
    return lines;
  }

  /** Without a blank line, a table's header row may yet turn out to belong to the paragraph. */
  private static boolean isAfterBlankLine(String source, int start) {
    return source.startsWith("\n\n", start - 2);
  }
}
