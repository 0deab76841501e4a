package wakeline.ui.chat.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;

class FilesAndFormulasTest {
  private static List<Span> spans(String markdown) {
    return MarkdownRenderer.renderFinished(markdown).stream()
        .flatMap(line -> line.spans().stream())
        .toList();
  }

  private static List<String> files(String markdown) {
    return spans(markdown).stream()
        .flatMap(it -> it instanceof Span.File file ? Stream.of(file.path()) : Stream.empty())
        .toList();
  }

  private static String copied(String markdown) {
    return StyledLine.copyText(MarkdownRenderer.renderFinished(markdown), 0, Integer.MAX_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      value = {
        "MEDIA:/tmp/a_b_c.png => /tmp/a_b_c.png",
        "Here: MEDIA:/tmp/a.png. Enjoy! => /tmp/a.png",
        "**MEDIA:/tmp/a.png** => /tmp/a.png",
        "MEDIA: ~/my reports/q 3.tar.gz => ~/my reports/q 3.tar.gz",
        "MEDIA:\"/tmp/a b\" => /tmp/a b",
        "`MEDIA:/tmp/a.png` => /tmp/a.png",
        "MEDIA:C:\\Users\\me\\_a.png => C:\\Users\\me\\_a.png",
        "(MEDIA:/srv/Makefile) => /srv/Makefile",
        "见MEDIA:/tmp/图.png。 => /tmp/图.png",
        "MEDIA:/home/a/.hermes/v1.2/a.png => /home/a/.hermes/v1.2/a.png",
        "::preview{file=\"out/page.html\"} => out/page.html",
        "![chart](/tmp/a%20b.png) => /tmp/a b.png",
        "![](file:///C:/a.png) => C:/a.png",
        "[the report](sandbox:/tmp/r.pdf) => /tmp/r.pdf",
        "- MEDIA:/tmp/a.png => /tmp/a.png",
        "MEDIA:/tmp/Report v1.2 final.pdf => /tmp/Report v1.2 final.pdf",
        "MEDIA:/x/Shot at 10.15.30 AM.png => /x/Shot at 10.15.30 AM.png",
        "MEDIA:/x/run.py is described in README.md => /x/run.py"
      })
  void aFileIsFoundHoweverItIsNamed(String markdown, String path) {
    assertThat(files(markdown)).containsExactly(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "![x](https://evil.example/?q=secret)",
        "![x](//evil.example/a.png)",
        "MEDIA:https://evil.example/a.png",
        "![x](data:image/png;base64,AAAA)",
        "MULTIMEDIA:/a.png",
        "MEDIA: none",
        "```\nMEDIA:/a.png\n```",
        "[docs](guide.md)",
        "[api](/api/status)"
      })
  void nothingElseIsFetched(String markdown) {
    assertThat(files(markdown)).isEmpty();
  }

  @Test
  void theWordsAroundFilesStayAndTheTagsGo() {
    assertThat(copied("Two: MEDIA:/a.png MEDIA:/b.png\nMEDIA:/c.png"))
        .isEqualTo("Two:  \n/a.png\n/b.png\n/c.png");
    assertThat(files("| a |\n|---|\n| MEDIA:/a.png |")).containsExactly("/a.png");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "Let $x_1 * y_2 * z$ be. => x_1 * y_2 * z => false",
        "($2\\pi$) => 2\\pi => false",
        "设$x$为 => x => false",
        "a \\(b^2\\) c => b^2 => false",
        "$$ E = mc^2 $$ => E = mc^2 => true",
        "\\[ a = b \\] => a = b => true"
      })
  void aFormulaIsFound(String markdown, String latex, boolean display) {
    assertThat(spans(markdown))
        .filteredOn(Span.Formula.class::isInstance)
        .containsExactly(new Span.Formula(latex, display));
  }

  @Test
  void theLinesOfAFormulaAreNotMarkdown() {
    assertThat(spans("So:\n$$\na\n=\n- b\n$$\nDone."))
        .containsExactly(
            TextSpan.plain("So:"), new Span.Formula("a\n=\n- b", true), TextSpan.plain("Done."));
    assertThat(copied("$$\nnever closed\n\n**On** it goes"))
        .isEqualTo("$$\nnever closed\n\nOn it goes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$5 now and $12 later",
        "from $5-$10",
        "$5, or 6$5",
        "US$5 or CA$ 7",
        "$HOME/$USER",
        "${a}${b}",
        "$(a)$(b)",
        "costs $ 5 and $ 6",
        "$$$ and $$",
        "5$ or 6$",
        "Revenue ($) vs Cost ($)",
        "Luigi ($$) and Ko ($$$)",
        "Luigi: $$\nKo: $$"
      })
  void pricesAndVariablesStayText(String text) {
    assertThat(spans(text)).allMatch(TextSpan.class::isInstance);
    assertThat(copied(text)).isEqualTo(text);
  }

  @Test
  void escapedSignsAndCitationsStayText() {
    assertThat(copied("\\$a\\$ and \\[1\\]")).isEqualTo("$a$ and [1]");
    assertThat(spans("`$a$`")).allMatch(TextSpan.class::isInstance);
  }

  @Test
  void aBreakInATableCellBeginsALine() {
    var row = (Span.TableRow) spans("| a |\n|---|\n| one<br>$x$ |").getLast();
    assertThat(row.cells().getFirst().lines())
        .containsExactly(List.of(TextSpan.plain("one")), List.of(new Span.Formula("x", false)));
  }
}
