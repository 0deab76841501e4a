package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import wakeline.chat.search.SearchQuery;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.SplitText;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.markdown.MarkdownRenderer;
import wakeline.ui.chat.markdown.MarkdownSplitter;

/** Renders a part's sections on demand. An unchanged section keeps the same list instance. */
final class RenderedPart {
  private final PartContent content;
  private final SplitText text;
  private final Function<String, List<StyledLine>> lastRenderer;
  private final Map<Integer, List<StyledLine>> sections = new HashMap<>();

  /**
   * Splits the content.
   *
   * @param previous what was at this position, which saves the work on a text that has only grown
   * @param streaming renders the last section of a reply that is still growing
   */
  RenderedPart(
      PartContent content, @Nullable RenderedPart previous, @Nullable MarkdownRenderer streaming) {
    this.content = content;
    lastRenderer = streaming == null ? this::renderText : streaming::renderPartial;
    SplitText earlier = SplitText.EMPTY;
    if (previous != null
        && previous.content.kind() == content.kind()
        && previous.content.head().equals(content.head())
        && previous.content.fileVersion().equals(content.fileVersion())
        && content.text().startsWith(previous.content.text())) {
      earlier = previous.text;
      sections.putAll(previous.sections);
      sections.remove(earlier.count() - 1);
    }
    text =
        earlier.withSource(
            content.text(), content.isMarkdown() ? MarkdownSplitter::next : SplitText::nextPlain);
  }

  int count() {
    return text.count();
  }

  /** Returns the index of the section with the first match, or zero. */
  int indexOf(SearchQuery query) {
    return query.firstIn(content.text()).map(match -> text.indexAt(match.start())).orElse(0);
  }

  List<StyledLine> lines(int index) {
    return sections.computeIfAbsent(index, this::render);
  }

  void retain(IntPredicate index) {
    sections.keySet().removeIf(it -> !index.test(it));
  }

  /** Returns at least one line, so that every section can be scrolled to. Nothing is cached. */
  List<StyledLine> render(int index) {
    boolean isLast = index == count() - 1;
    List<StyledLine> lines = new ArrayList<>(index == 0 ? content.head() : List.of());
    text.render(index, isLast ? lastRenderer : this::renderText)
        .forEach(line -> lines.add(withFileVersion(line)));
    if (isLast) {
      lines.addAll(content.foot());
    }
    return lines.isEmpty() ? List.of(StyledLine.GAP) : lines;
  }

  private StyledLine withFileVersion(StyledLine line) {
    return line.style().kind() == LineStyle.Kind.FILE
            && line.spans().getFirst() instanceof Span.File file
        ? StyledLine.of(line.style(), new Span.File(file.path(), content.fileVersion()))
        : line;
  }

  private List<StyledLine> renderText(String source) {
    return content.isMarkdown()
        ? MarkdownRenderer.renderFinished(source)
        : StyledLine.plain(content.kind(), source);
  }
}
