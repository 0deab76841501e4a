package wakeline.ui.chat.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.SampleMarkdown;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.line.TextSpan.Style;

class MarkdownRendererTest {

  private static String copyText(String source) {
    return StyledLine.copyText(MarkdownRenderer.renderFinished(source), 0, Integer.MAX_VALUE);
  }

  private static List<TextSpan> spans(String source) {
    return MarkdownRenderer.renderFinished(source).stream()
        .flatMap(line -> line.spans().stream())
        .filter(TextSpan.class::isInstance)
        .map(TextSpan.class::cast)
        .toList();
  }

  private static String textIn(String source, Style spanStyle) {
    return String.join(
        "",
        spans(source).stream()
            .filter(it -> it.styles().contains(spanStyle))
            .map(TextSpan::text)
            .toList());
  }

  private static List<String> links(String source) {
    return spans(source).stream()
        .map(TextSpan::link)
        .filter(Objects::nonNull)
        .map(URI::toString)
        .distinct()
        .toList();
  }

  private static void assertStreamsAsItParses(String source) {
    var growing = new MarkdownRenderer();
    for (int end = 1; end <= source.length(); end++) {
      String prefix = source.substring(0, end);
      assertThat(growing.renderPartial(prefix))
          .as(prefix)
          .isEqualTo(MarkdownRenderer.renderFinished(prefix));
    }
  }

  @Test
  void everyPrefixOfAStreamIsSetAsIfItCameWhole() {
    assertStreamsAsItParses(SampleMarkdown.text());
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
    var growing = new MarkdownRenderer();
    StyledLine first = growing.renderPartial("One.\n\nTwo.\nThr").getFirst();
    assertThat(growing.renderPartial("One.\n\nTwo.\nThree.").getFirst()).isSameAs(first);
  }

  @Test
  void copiedTextKeepsListsTablesAndCode() {
    assertThat(
            copyText(
                "# Title\n\n3. a\n   - **b**\n\n- [x] c\n\n| x | y |\n|-|-|\n| 1 | 2 |\n\n```sh\n\tls  -l\n\npwd\n```"))
        .isEqualTo("Title\n\n3. a\n  - b\n\n- [x] c\n\nx\ty\n1\t2\n\n\tls  -l\n\npwd");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"javascript:alert(1)", "file:///etc/passwd", "ssh://box", "/path", "a%zz"})
  void otherAddressesAreSpelledOutAndNotLinked(String address) {
    String source = "[here](" + address + ")";
    assertThat(spans(source)).allMatch(it -> it.link() == null);
    assertThat(copyText(source)).isEqualTo("here (" + address + ")");
  }

  @Test
  void webAndMailAddressesAreLinkedAndAnImageIsOnlyALink() {
    String source =
        "[a](HTTP://a.example) https://b.example me@c.example ![cat](https://d.example)";
    assertThat(links(source))
        .containsExactly(
            "HTTP://a.example", "https://b.example", "mailto:me@c.example", "https://d.example");
    assertThat(copyText(source)).endsWith("Image: cat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          **注意：**请先备份配置。             | 注意：
          **手順（必須）**を確認してください。 | 手順（必須）
          **“오늘 회의”**는 취소되었습니다.    | “오늘 회의”
          请点**「保存」**按钮                 | 「保存」
          **甲：**一，**乙：**二               | 甲：乙：
          运行**`make`**即可                   | make
          增长了**50%**以上                    | 50%
          **注意：**Docker 不行                | 注意：
          **_重点_**在此                       | 重点
          """)
  void boldMayEndOrBeginWithPunctuationInTextWithoutSpaces(String source, String bold) {
    assertThat(textIn(source, Style.STRONG)).isEqualTo(bold);
    assertThat(copyText(source)).isEqualTo(source.replaceAll("[*_`]", ""));
    assertStreamsAsItParses(source);
  }

  @Test
  void soMayItalicAndStruckText() {
    assertThat(textIn("*注意：*请看", Style.EMPHASIS)).isEqualTo("注意：");
    assertThat(textIn("~~旧的。~~新的", Style.STRUCK)).isEqualTo("旧的。");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5*（3+2）*4", "第3~5章，第8~9章；约~10分钟", "a**“b”**c", "注意：**请⹏看"})
  void otherStarsAndTildesStay(String source) {
    assertThat(copyText(source)).isEqualTo(source);
  }

  @Test
  void starsInCodeAndAddressesAreLeftAsTheyAre() {
    assertThat(copyText("`：**请` \\*：\\*请")).isEqualTo("：**请 *：*请");
    assertThat(links("[a](https://a.example/：**请)")).containsExactly("https://a.example/：**请");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          详见 https://a.example/guide，然后重启。（https://a.example/faq） | https://a.example/guide https://a.example/faq
          「https://a.example/x」を見て                | https://a.example/x
          https://a.example/faq에서 보세요             | https://a.example/faq
          见“https://a.example/”即可                   | https://a.example/
          见https://a.example/wiki/中文。              | https://a.example/wiki/中文
          请联系me@a.example或you@b.example，谢谢      | mailto:me@a.example mailto:you@b.example
          """)
  void anAddressEndsWhereTheSentenceGoesOnWithoutASpace(String source, String addresses) {
    assertThat(String.join(" ", links(source))).isEqualTo(addresses);
    assertThat(copyText(source)).isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "It costs $5 now and $12 later. Edit __init__.py in C:\\Users\\me\\_work\\.cache",
        "see pkg/__main__.py and D:\\.git\\#1"
      })
  void aFileNameOutsideCodeKeepsEveryCharacter(String source) {
    assertThat(copyText(source)).isEqualTo(source);
  }

  @Test
  void markdownAroundAFileNameStillCounts() {
    assertThat(textIn("**C:\\a\\.b** and __bold__. More", Style.STRONG)).isEqualTo("C:\\a\\.bbold");
    assertThat(copyText("C:\\\\Users\\\\me, Note:\\*")).isEqualTo("C:\\Users\\me, Note:*");
  }

  @Test
  void htmlStaysText() {
    String source = "<script>x()</script>\n\nA <b>bold</b> <img src=x> word, ~5 of ~7";
    assertThat(copyText(source)).isEqualTo(source);
  }

  @Test
  void codeIsColouredAcrossLinesAndAnUnknownLanguageIsPlain() {
    assertThat(spans("```java\n/* a\nreturn */\nreturn 1;\n```"))
        .contains(
            TextSpan.styled(Style.COMMENT, "return */"), TextSpan.styled(Style.KEYWORD, "return "));
    assertThat(spans("```nosuch\nreturn 1;\n```")).containsExactly(TextSpan.plain("return 1;"));
  }

  @Test
  void aLineRunsInTheDirectionOfItsFirstLetterButCodeNeverTurns() {
    assertThat(MarkdownRenderer.renderFinished("1 שלום abc\nabc שלום\n```\nשלום\n```"))
        .filteredOn(line -> line.style().kind() == Kind.AGENT || line.style().kind() == Kind.CODE)
        .map(line -> line.style().rightToLeft())
        .containsExactly(true, false, false);
  }

  @Test
  void emojiAreCopiedAsTheyWereWritten() {
    StyledLine line = MarkdownRenderer.renderFinished("a👍🏽b❤️c").getFirst();
    String shown = String.join("", line.spans().stream().map(Span::displayText).toList());
    assertThat(line.copyText(1, shown.indexOf('b'))).isEqualTo("👍🏽");
    assertThat(line.copyText(shown.indexOf('❤'), shown.indexOf('c'))).isEqualTo("❤️");
  }

  @ParameterizedTest
  @ValueSource(strings = {"word ", "😀", "x😀"})
  void aHugeParagraphIsSetInPiecesAndCopiedWhole(String unit) {
    String source = unit.repeat(5_000).strip();
    assertThat(MarkdownRenderer.renderFinished(source))
        .hasSizeGreaterThan(4)
        .noneMatch(line -> Character.isLowSurrogate(line.copyText().charAt(0)));
    assertThat(copyText(source)).isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(strings = {">", "- ", "*", "[", "![", "**a *"})
  void nestingThousandsDeepStillShowsTheWords(String opening) {
    assertThat(copyText(opening.repeat(5_000) + "core" + "*".repeat(5_000))).contains("core");
  }
}
