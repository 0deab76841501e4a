package wakeline.ui.chat.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.Showcase;
import wakeline.ui.chat.transcript.Look.Kind;
import wakeline.ui.chat.transcript.Words.Ink;

class MarkdownTest {

  private static String copied(String source) {
    return Line.copied(Markdown.whole(source), 0, Integer.MAX_VALUE);
  }

  private static List<Words> words(String source) {
    return Markdown.whole(source).stream()
        .flatMap(line -> line.spans().stream())
        .filter(Words.class::isInstance)
        .map(Words.class::cast)
        .toList();
  }

  private static void assertStreamsAsItParses(String source) {
    var growing = new Markdown();
    for (int end = 1; end <= source.length(); end++) {
      String sofar = source.substring(0, end);
      assertThat(growing.soFar(sofar)).as(sofar).isEqualTo(Markdown.whole(sofar));
    }
  }

  @Test
  void everyPrefixOfAStreamIsSetAsIfItCameWhole() {
    assertStreamsAsItParses(Showcase.text());
    List<String> pieces =
        List.of(
            "\n",
            "\n\n",
            "\n\n",
            "- ",
            "1. ",
            "2",
            "> ",
            "```",
            "```py\n",
            "    ",
            "  ",
            "# ",
            "word",
            "**",
            "| a | b |\n",
            "|-|-|\n",
            "===",
            "---",
            "<div>",
            "\"\"\"",
            "\r\n",
            "- [ ] ");
    var random = new Random(7);
    for (int round = 0; round < 150; round++) {
      var source = new StringBuilder();
      random.ints(25, 0, pieces.size()).forEach(i -> source.append(pieces.get(i)));
      assertStreamsAsItParses(source.toString());
    }
  }

  @Test
  void settledBlocksAreNotSetAgain() {
    var growing = new Markdown();
    Line first = growing.soFar("One.\n\nTwo.\nThr").getFirst();
    assertThat(growing.soFar("One.\n\nTwo.\nThree.").getFirst()).isSameAs(first);
  }

  @Test
  void copiedTextKeepsListsTablesAndCode() {
    assertThat(
            copied(
                "# Title\n\n3. a\n   - **b**\n\n- [x] c\n\n| x | y |\n|-|-|\n| 1 | 2 |\n\n```sh\n\tls  -l\n\npwd\n```"))
        .isEqualTo("Title\n\n3. a\n  - b\n\n- [x] c\n\nx\ty\n1\t2\n\n\tls  -l\n\npwd");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"javascript:alert(1)", "file:///etc/passwd", "ssh://box", "/path", "a%zz"})
  void otherAddressesAreSpelledOutAndNotLinked(String address) {
    String source = "[here](" + address + ")";
    assertThat(words(source)).allMatch(it -> it.link() == null);
    assertThat(copied(source)).isEqualTo("here (" + address + ")");
  }

  @Test
  void webAndMailAddressesAreLinkedAndAnImageIsOnlyALink() {
    String source =
        "[a](HTTP://a.example) https://b.example me@c.example ![cat](https://d.example)";
    assertThat(words(source).stream().map(Words::link).filter(Objects::nonNull).distinct())
        .map(URI::toString)
        .containsExactly(
            "HTTP://a.example", "https://b.example", "mailto:me@c.example", "https://d.example");
    assertThat(copied(source)).endsWith("Image: cat");
  }

  @Test
  void htmlStaysText() {
    String source = "<script>x()</script>\n\nA <b>bold</b> <img src=x> word, ~5 of ~7";
    assertThat(copied(source)).isEqualTo(source);
  }

  @Test
  void codeIsColouredAcrossLinesAndAnUnknownLanguageIsPlain() {
    assertThat(words("```java\n/* a\nreturn */\nreturn 1;\n```"))
        .contains(Words.in(Ink.COMMENT, "return */"), Words.in(Ink.KEYWORD, "return "));
    assertThat(words("```nosuch\nreturn 1;\n```")).containsExactly(Words.plain("return 1;"));
  }

  @Test
  void aLineRunsInTheDirectionOfItsFirstLetterButCodeNeverTurns() {
    assertThat(Markdown.whole("1 שלום abc\nabc שלום\n```\nשלום\n```"))
        .filteredOn(line -> line.look().kind() == Kind.AGENT || line.look().kind() == Kind.CODE)
        .map(line -> line.look().rightToLeft())
        .containsExactly(true, false, false);
  }

  @Test
  void emojiAreCopiedAsTheyWereWritten() {
    Line line = Markdown.whole("a👍🏽b❤️c").getFirst();
    String shown = String.join("", line.spans().stream().map(Span::shown).toList());
    assertThat(line.copied(1, shown.indexOf('b'))).isEqualTo("👍🏽");
    assertThat(line.copied(shown.indexOf('❤'), shown.indexOf('c'))).isEqualTo("❤️");
  }

  @ParameterizedTest
  @ValueSource(strings = {"word ", "😀", "x😀"})
  void aHugeParagraphIsSetInPiecesAndCopiedWhole(String unit) {
    String source = unit.repeat(5_000).strip();
    assertThat(Markdown.whole(source))
        .hasSizeGreaterThan(4)
        .noneMatch(line -> Character.isLowSurrogate(line.copied().charAt(0)));
    assertThat(copied(source)).isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(strings = {">", "- ", "*", "[", "![", "**a *"})
  void nestingThousandsDeepStillShowsTheWords(String opening) {
    assertThat(copied(opening.repeat(5_000) + "core" + "*".repeat(5_000))).contains("core");
  }
}
