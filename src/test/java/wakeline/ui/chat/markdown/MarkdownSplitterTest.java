package wakeline.ui.chat.markdown;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.rig.SampleMarkdown;
import wakeline.ui.chat.line.SplitText;
import wakeline.ui.chat.line.StyledLine;

class MarkdownSplitterTest {
  private static String numbered(String format) {
    return IntStream.range(1, 9_000).mapToObj(format::formatted).collect(joining());
  }

  private static SplitText split(String source) {
    return SplitText.EMPTY.withSource(source, MarkdownSplitter::next);
  }

  private static List<StyledLine> inSections(String source) {
    SplitText text = split(source);
    assertThat(text.count()).isGreaterThan(2);
    return IntStream.range(0, text.count())
        .boxed()
        .flatMap(index -> text.render(index, MarkdownRenderer::renderFinished).stream())
        .toList();
  }

  static Stream<Named<String>> manyLines() {
    return Stream.of(
        Named.of("every kind", (SampleMarkdown.text() + "\n\n").repeat(100)),
        Named.of("code", "Look:\n\n````py\n" + numbered("x = %d\n\n# ```\n") + "````\n\nDone."),
        Named.of("a table", "| Name | Number |\n|---|--:|\n" + numbered("| row | %d |\n")),
        Named.of("a tight list", numbered("%d. an item\n")),
        Named.of("a loose list", numbered("- item %d\n\n")),
        Named.of("a quote", numbered("> line %d\n")),
        Named.of("one paragraph", numbered("This is line %d.\n")));
  }

  @ParameterizedTest
  @MethodSource("manyLines")
  void theSectionsRenderAsTheWholeDoes(String source) {
    assertThat(visible(inSections(source)))
        .isEqualTo(visible(MarkdownRenderer.renderFinished(source)));
  }

  /** The indent of an empty line cannot be seen. */
  private static List<Object> visible(List<StyledLine> lines) {
    return lines.stream().<Object>map(it -> it.spans().isEmpty() ? it.style().kind() : it).toList();
  }

  static Stream<Named<String>> oneLongLine() {
    return Stream.of(
        Named.of("words", "Intro\n\n" + numbered("word number %d ").strip()),
        Named.of("code", "```json\n" + numbered("{\"key\": %d}, ") + "\n```"),
        Named.of("emoji", "a" + "🎉".repeat(50_000)));
  }

  @ParameterizedTest
  @MethodSource("oneLongLine")
  void aLineThatIsCutIsCopiedWhole(String source) {
    assertThat(StyledLine.copyText(inSections(source), 0, Integer.MAX_VALUE))
        .isEqualTo(
            StyledLine.copyText(MarkdownRenderer.renderFinished(source), 0, Integer.MAX_VALUE));
  }

  @Test
  void aGrowingTextIsSplitAsIfItCameWhole() {
    String source = (SampleMarkdown.text() + "\n\n").repeat(100);
    SplitText growing = SplitText.EMPTY;
    for (int end = 0; end < source.length(); end += 7_001) {
      growing = growing.withSource(source.substring(0, end), MarkdownSplitter::next);
      assertThat(growing).isEqualTo(split(source.substring(0, end)));
    }
  }
}
