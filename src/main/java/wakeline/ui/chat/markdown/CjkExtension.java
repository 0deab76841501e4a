package wakeline.ui.chat.markdown;

import java.util.regex.Pattern;
import org.commonmark.internal.InlineParserImpl;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.InlineParser;
import org.commonmark.parser.Parser;
import org.commonmark.parser.SourceLine;
import org.commonmark.parser.SourceLines;

/**
 * Adapts Markdown to Chinese, Japanese and Korean. CommonMark needs a space to end a bare address,
 * and one outside emphasis that begins or ends with punctuation, but these languages write none
 * there. This extension must be listed before the autolink extension.
 */
final class CjkExtension implements Parser.ParserExtension {
  private static final String LETTER = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}ー]";
  private static final String SIGN = "[\\p{P}\\p{S}&&[\\u3000-\\u303F\\uFF00-\\uFFEF]]";
  private static final String OTHER_SIGN = "[\\p{P}\\p{S}&&[^*~]]";

  /**
   * This rare punctuation mark lets a marker open or close, as it has punctuation on both sides.
   */
  private static final String PAD = "⹏";

  /** Matches between a marker and a letter, if the marker has punctuation on its other side. */
  private static final Pattern NEEDS_PAD =
      Pattern.compile(
          String.join(
              "|",
              "(?<=%2$s(?:\\*{1,3}|~~))(?=%1$s)|(?<=%1$s)(?=(?:\\*{1,3}|~~)%2$s)"
                  .formatted(LETTER, OTHER_SIGN),
              // One star between a digit and a bracket is a multiplication.
              "(?<=%1$s(?:\\*{2,3}|~~))(?=\\w)|(?<=\\w)(?=(?:\\*{2,3}|~~)%1$s)".formatted(SIGN)));

  private static final Pattern MAY_HOLD_ADDRESS = Pattern.compile("://|www\\.|@");

  /** Letters straight after a slash or the like are part of the address, as on a wiki. */
  private static final Pattern ADDRESS_EDGE =
      Pattern.compile(
          "(?=%2$s|[“”…])|(?<=%2$s|[“”…])|(?<=\\p{Alnum})(?=%1$s)|(?<=%1$s)(?=www\\.|[\\w.+-]+@)"
              .formatted(LETTER, SIGN));

  @Override
  public void extend(Parser.Builder parser) {
    parser.inlineParserFactory(context -> padding(new InlineParserImpl(context)));
    parser.postProcessor(CjkExtension::splitAtAddressEdges);
  }

  private static InlineParser padding(InlineParser standard) {
    return (lines, block) -> {
      String content = lines.getContent();
      boolean marked = content.indexOf('*') >= 0 || content.contains("~~");
      if (!marked || content.contains(PAD) || !NEEDS_PAD.matcher(content).find()) {
        standard.parse(lines, block);
        return;
      }
      SourceLines padded = SourceLines.empty();
      for (SourceLine line : lines.getLines()) {
        padded.addLine(SourceLine.of(NEEDS_PAD.matcher(line.getContent()).replaceAll(PAD), null));
      }
      standard.parse(padded, block);
      removePads(block);
    };
  }

  private static void removePads(Node parent) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Text text -> text.setLiteral(text.getLiteral().replace(PAD, ""));
        case Code code -> code.setLiteral(code.getLiteral().replace(PAD, ""));
        case HtmlInline html -> html.setLiteral(html.getLiteral().replace(PAD, ""));
        case Link link -> link.setDestination(link.getDestination().replace(PAD, ""));
        case Image image -> image.setDestination(image.getDestination().replace(PAD, ""));
        default -> {}
      }
      removePads(node);
    }
  }

  /** The autolink extension looks at one text node at a time, so no link crosses a split. */
  private static Node splitAtAddressEdges(Node document) {
    document.accept(
        new AbstractVisitor() {
          @Override
          public void visit(Text text) {
            if (MAY_HOLD_ADDRESS.matcher(text.getLiteral()).find()) {
              ADDRESS_EDGE
                  .splitAsStream(text.getLiteral())
                  .forEach(part -> text.insertBefore(new Text(part)));
              text.unlink();
            }
          }
        });
    return document;
  }
}
