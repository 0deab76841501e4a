package wakeline.ui.chat.markdown;

import java.util.List;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import wakeline.ui.chat.line.SplitText;
import wakeline.ui.chat.line.SplitText.Start;

/** Cuts long Markdown between blocks where it can, and otherwise reopens the block that it cuts. */
public final class MarkdownSplitter {
  /** Only the blocks matter here, and most of a parse is spent on the text within them. */
  private static final Parser BLOCK_PARSER =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .inlineParserFactory(_ -> (_, _) -> {})
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .build();

  private MarkdownSplitter() {}

  /** Implements {@link SplitText.Splitter}. */
  public static Start next(String text, int min) {
    Start plain = SplitText.nextPlain(text, min);
    String lines = text.substring(0, text.lastIndexOf('\n') + 1);
    Node block;
    try {
      block = BLOCK_PARSER.parse(lines).getLastChild();
    } catch (IllegalArgumentException _) {
      // The text exceeds a limit of the parser, so it is shown as plain text too.
      return plain;
    }
    if (block == null) {
      return plain;
    }
    if (startOf(block, lines) > min) {
      return new Start(startOf(block, lines), "", true);
    }
    if (block instanceof ListBlock list && startOf(list.getLastChild(), lines) > min) {
      return new Start(startOf(list.getLastChild(), lines), "", !list.isTight());
    }
    boolean ended = lines.endsWith("\n\n");
    if (block instanceof TableBlock && !ended) {
      String header = lines.stripLeading().lines().limit(2).collect(Collectors.joining("\n"));
      return new Start(plain.offset(), header + "\n", false);
    }
    while (block.getLastChild() != null) {
      block = block.getLastChild();
    }
    if (block instanceof FencedCodeBlock code && code.getClosingFenceLength() == null) {
      String fence = code.getFenceCharacter().repeat(code.getOpeningFenceLength());
      return new Start(plain.offset(), fence + code.getInfo() + "\n", false);
    }
    return new Start(plain.offset(), "", ended || block instanceof FencedCodeBlock);
  }

  /** Returns the offset of the block's first line. */
  private static int startOf(Node block, String text) {
    return block.getSourceSpans().isEmpty()
        ? 0
        : text.lastIndexOf('\n', block.getSourceSpans().getFirst().getInputIndex() - 1) + 1;
  }
}
