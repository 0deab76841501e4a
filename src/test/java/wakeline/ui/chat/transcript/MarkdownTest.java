package wakeline.ui.chat.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  private static String inked(String source, Ink ink) {
    return String.join(
        "", words(source).stream().filter(it -> it.inks().contains(ink)).map(Words::text).toList());
  }

  private static List<String> links(String source) {
    return words(source).stream()
        .map(Words::link)
        .filter(Objects::nonNull)
        .map(URI::toString)
        .distinct()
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
    assertThat(links(source))
        .containsExactly(
            "HTTP://a.example", "https://b.example", "mailto:me@c.example", "https://d.example");
    assertThat(copied(source)).endsWith("Image: cat");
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
    assertThat(inked(source, Ink.STRONG)).isEqualTo(bold);
    assertThat(copied(source)).isEqualTo(source.replaceAll("[*_`]", ""));
    assertStreamsAsItParses(source);
  }

  @Test
  void soMayItalicAndStruckText() {
    assertThat(inked("*注意：*请看", Ink.EMPHASIS)).isEqualTo("注意：");
    assertThat(inked("~~旧的。~~新的", Ink.STRUCK)).isEqualTo("旧的。");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5*（3+2）*4", "第3~5章，第8~9章；约~10分钟", "a**“b”**c", "注意：**请⹏看"})
  void otherStarsAndTildesStay(String source) {
    assertThat(copied(source)).isEqualTo(source);
  }

  @Test
  void starsInCodeAndAddressesAreLeftAsTheyAre() {
    assertThat(copied("`：**请` \\*：\\*请")).isEqualTo("：**请 *：*请");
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
    assertThat(copied(source)).isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "It costs $5 now and $12 later. Edit __init__.py in C:\\Users\\me\\_work\\.cache",
        "see pkg/__main__.py and D:\\.git\\#1"
      })
  void aFileNameOutsideCodeKeepsEveryCharacter(String source) {
    assertThat(copied(source)).isEqualTo(source);
  }

  @Test
  void markdownAroundAFileNameStillCounts() {
    assertThat(inked("**C:\\a\\.b** and __bold__. More", Ink.STRONG)).isEqualTo("C:\\a\\.bbold");
    assertThat(copied("C:\\\\Users\\\\me, Note:\\*")).isEqualTo("C:\\Users\\me, Note:*");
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
