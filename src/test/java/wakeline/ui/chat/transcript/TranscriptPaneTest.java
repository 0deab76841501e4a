package wakeline.ui.chat.transcript;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.Stage;
import org.fxmisc.richtext.model.Paragraph;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.Usage;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.Wait;
import wakeline.io.OperatingSystem;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.kit.Theme;

/** Each test runs whole on the FX thread, and lays out where a frame would. */
class TranscriptPaneTest extends ApplicationTest {
  private static final Entry.Tool TOOL =
      new Entry.Tool(
          "",
          "terminal",
          "ls",
          false,
          "command: ls",
          "no such file",
          true,
          Duration.ofMillis(1500),
          List.of());

  private final List<URI> opened = new ArrayList<>();
  private final List<Integer> requested = new ArrayList<>();
  private TranscriptPane pane;
  private TranscriptArea area;

  @Override
  public void start(Stage stage) {
    pane = new TranscriptPane(new RecordingHost(opened, requested));
    var root = new StackPane();
    var scene = new Scene(root, 500, 300);
    Theme.install(scene);
    root.applyCss();
    root.getChildren().add(pane);
    stage.setScene(scene);
    stage.setX(0);
    stage.setY(0);
    stage.show();
    area = (TranscriptArea) pane.lookup("#transcript");
  }

  private static List<Entry> messages(int count) {
    return IntStream.range(0, count)
        .<Entry>mapToObj(i -> i % 2 == 0 ? new Entry.Prompt("m" + i) : new Entry.Reply("m" + i))
        .toList();
  }

  private void show(List<Entry> history, Entry... running) {
    show("chat", 0, history, running);
  }

  private void show(String id, int earlier, List<Entry> history, Entry... running) {
    var turn =
        running.length == 0
            ? null
            : new ChatView.Running("go", List.of(running), false, Instant.EPOCH);
    pane.show(
        new ChatView(
            id,
            "",
            "",
            history.stream().map(HistoryRow::withoutId).toList(),
            turn,
            null,
            List.of(),
            List.of(),
            earlier > 0,
            "",
            earlier,
            Usage.UNKNOWN,
            Optional.empty(),
            List.of()));
    pane.layout();
  }

  private List<String> inView() {
    return area.getVisibleParagraphs().stream().map(Paragraph::getText).toList();
  }

  /** The first message in view, and where it is. */
  private String top() {
    Node text =
        area.lookupAll(".words").stream()
            .filter(it -> it instanceof Text words && words.getText().matches("m\\d+"))
            .min(Comparator.comparingDouble(it -> it.localToScene(0, 0).getY()))
            .orElseThrow();
    return ((Text) text).getText() + " at " + text.localToScene(0, 0).getY();
  }

  private void wheel(double up) {
    area.fireEvent(
        new ScrollEvent(
            ScrollEvent.SCROLL,
            9,
            9,
            9,
            9,
            false,
            false,
            false,
            false,
            false,
            false,
            0,
            up,
            0,
            up,
            ScrollEvent.HorizontalTextScrollUnits.NONE,
            0,
            ScrollEvent.VerticalTextScrollUnits.NONE,
            0,
            0,
            null));
    pane.layout();
  }

  private void key(Node target, KeyCode code, boolean shortcut) {
    boolean mac = OperatingSystem.current() == OperatingSystem.MAC;
    for (var type : List.of(KeyEvent.KEY_PRESSED, KeyEvent.KEY_RELEASED)) {
      target.fireEvent(
          new KeyEvent(type, "", "", code, false, shortcut && !mac, false, shortcut && mac));
    }
    pane.layout();
  }

  private void select(String from, String to) {
    String text = area.getText();
    area.selectRange(text.indexOf(from), text.indexOf(to) + to.length());
  }

  private String copy() {
    key(area, KeyCode.C, true);
    return Clipboard.getSystemClipboard().getString();
  }

  @Test
  void anySeriesOfPagesLeavesExactlyTheLastLines() {
    var random = new Random(1);
    List<LineStyle.Kind> kinds =
        List.of(LineStyle.Kind.AGENT, LineStyle.Kind.USER, LineStyle.Kind.GAP);
    interact(
        () -> {
          var bare = new TranscriptArea((_, _) -> new Button());
          for (int round = 0; round < 300; round++) {
            List<TranscriptDocument.Section> sections = new ArrayList<>();
            int position = random.nextInt(3);
            for (int part = random.nextInt(4); part > 0; part--) {
              List<StyledLine> lines = new ArrayList<>();
              for (int line = random.nextInt(3); line >= 0; line--) {
                var words = TextSpan.plain("ab".substring(random.nextInt(3)));
                lines.addAll(
                    StyledLine.split(LineStyle.of(kinds.get(random.nextInt(3))), List.of(words)));
              }
              position += 1 + random.nextInt(2);
              sections.add(new TranscriptDocument.Section(new SectionId(position, 0), 1, lines));
            }
            var document = new TranscriptDocument(sections);
            bare.show(document);
            var expected = new ArrayList<>(document.lines());
            expected.add(StyledLine.GAP);
            assertThat(
                    bare.getParagraphs().stream().map(it -> it.getParagraphStyle() + it.getText()))
                .containsExactlyElementsOf(
                    expected.stream().map(it -> it.style() + it.copyText()).toList());
          }
        });
  }

  @Test
  void theViewFollowsTheEndAlsoWhenOneLineOverflowsIt() {
    interact(
        () -> {
          for (int words = 10; words <= 900; words += 200) {
            show(messages(40), new Entry.Reply("word ".repeat(words)));
            assertThat(area.lastVisibleParToAllParIndex()).isEqualTo(area.document().size());
          }
          assertThat(pane.lookup(".to-latest").isVisible()).isFalse();
        });
  }

  @Test
  void aScrolledUpViewStaysPutUntilTheUserReturns() {
    interact(
        () -> {
          show(messages(500), new Entry.Reply("one"));
          wheel(3);
          String before = top();
          show(
              messages(500), new Entry.Reply("one\n\ntwo\n\nthree"), TOOL, new Entry.Reply("last"));
          assertThat(top()).isEqualTo(before);
          assertThat(inView()).doesNotContain("last");

          ((Button) pane.lookup(".to-latest")).fire();
          pane.layout();
          assertThat(inView()).contains("last");
        });
  }

  @Test
  void aSelectionAcrossMessagesOutlastsTheStreamAndItsEnd() {
    interact(
        () -> {
          show(messages(4), new Entry.Reply("Hello 👍🏽 wor"));
          select("m3", " w");
          show(messages(4), new Entry.Reply("Hello 👍🏽 world.\n\nMore"));
          var finished = new ArrayList<>(messages(4));
          finished.addAll(
              List.of(new Entry.Prompt("go"), new Entry.Reply("Hello 👍🏽 world.\n\nMore.")));
          show(finished);
          assertThat(copy()).isEqualTo("m3\n\nYou\ngo\n\nHermes\nHello 👍🏽 w");
        });
  }

  @Test
  void aTokenOrAKeystrokeLeavesOtherLinesNodesAlone() {
    interact(
        () -> {
          show(List.of(), new Entry.Reply("```sh\nls"));
          Node copy = area.lookup(".copy");
          show(List.of(), new Entry.Reply("```sh\nls -l\n\npwd"));
          assertThat(area.lookup(".copy")).isSameAs(copy);
          ((Button) copy).fire();
          assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo("ls -l\n\npwd");
        });
  }

  @Test
  void theWheelPassesEveryMessageBothWaysInABoundedDocument() {
    interact(
        () -> {
          List<Entry> history = messages(130);
          show(history);
          for (int by : new int[] {280, -280}) {
            List<String> seen = new ArrayList<>(inView());
            for (int turn = 0; turn < 40; turn++) {
              wheel(by);
              seen.addAll(inView());
              assertThat(area.document().sections()).hasSizeLessThan(110);
            }
            assertThat(seen).containsAll(IntStream.range(0, 130).mapToObj(i -> "m" + i).toList());
          }
          assertThat(pane.lookup(".to-latest").isVisible()).isFalse();
        });
  }

  @Test
  void theKeysAndTheScrollBarSpanTheWholeOfAHugeChat() {
    interact(
        () -> {
          show(messages(100_000));
          key(area, KeyCode.HOME, true);
          assertThat(inView()).contains("m0");
          ((ScrollBar) pane.lookup(".scroll-bar")).setValue(0.5);
          pane.layout();
          assertThat(inView()).contains("m50000");
          key(area, KeyCode.END, true);
          assertThat(inView()).contains("m99999");
        });
  }

  @Test
  void aHitWaitsForItsChatToBeReadAndThenIsSelected() {
    interact(
        () -> {
          List<Entry> history = messages(1_000);
          show(messages(2));
          pane.reveal("other", 301, SearchQuery.of("M301"));
          show("other", 800, history.subList(800, 1_000));
          assertThat(inView()).contains("m999");
          show("other", 0, history);
          assertThat(inView()).contains("m301");
          assertThat(area.getSelectedText()).isEqualTo("m301");
        });
  }

  private static List<Entry> withGap(List<Entry> above, String cursor, List<Entry> below) {
    return Stream.of(above, List.of(new Entry.Gap(cursor)), below)
        .<Entry>flatMap(List::stream)
        .toList();
  }

  /** The page's last entry is the agent's, so the name above the reply below it goes. */
  @Test
  void aGapIsAskedForOnceNearTheViewAndItsPageMovesNothing() {
    interact(
        () -> {
          List<Entry> history = new ArrayList<>(messages(200));
          history.set(100, TOOL);
          show("chat", 0, withGap(List.of(), "a", history.subList(101, 200)));
          assertThat(requested).isEmpty();

          key(area, KeyCode.HOME, true);
          show("chat", 0, withGap(List.of(), "a", history.subList(101, 200)));
          assertThat(requested).containsExactly(0);
          double before = heightOf("m101");

          show("chat", -50, withGap(List.of(), "b", history.subList(51, 200)));
          assertThat(heightOf("m101")).isEqualTo(before);
          assertThat(requested).containsExactly(0);

          key(area, KeyCode.HOME, true);
          assertThat(inView()).contains("m51");
          assertThat(requested).containsExactly(0, -50);
        });
  }

  @Test
  void aHitAboveAGapStaysInPlaceAndSelectedWhileTheGapFills() {
    interact(
        () -> {
          List<Entry> history = messages(300);
          show("chat", 0, withGap(history.subList(0, 50), "a", history.subList(200, 300)));
          pane.reveal("chat", 48, SearchQuery.of("m48"));
          pane.layout();
          assertThat(requested).containsExactly(50);
          double before = heightOf("m48");

          show("chat", -100, withGap(history.subList(0, 50), "b", history.subList(100, 300)));
          assertThat(requested).containsExactly(50, -50);
          show("chat", -149, history);

          assertThat(heightOf("m48")).isEqualTo(before);
          assertThat(area.getSelectedText()).isEqualTo("m48");
          assertThat(inView()).contains("m50");
        });
  }

  @Test
  void aGapInViewIsAskedForAgainWhenTheLinkReturns() {
    List<Entry> history = withGap(List.of(), "a", messages(2));
    var offline =
        new ChatView(
            "chat",
            "",
            "",
            history.stream().map(HistoryRow::withoutId).toList(),
            null,
            null,
            List.of(),
            List.of(),
            false,
            "",
            0,
            Usage.UNKNOWN,
            Optional.of(Wait.of(Wait.Reason.LINK)),
            List.of());
    interact(
        () -> {
          pane.show(offline);
          pane.layout();
          requested.clear();

          show(history);

          assertThat(requested).containsExactly(0);
        });
  }

  private double heightOf(String message) {
    return area.lookupAll(".words").stream()
        .filter(it -> it instanceof Text words && words.getText().equals(message))
        .findFirst()
        .orElseThrow()
        .localToScene(0, 0)
        .getY();
  }

  @Test
  void onlyTheLinesNearTheViewOfAHugeReplyAreRenderedAndAllCanBeReached() {
    String reply =
        IntStream.range(0, 40_000).mapToObj(i -> "Paragraph m" + i + ".").collect(joining("\n\n"));
    interact(
        () -> {
          show(List.of(new Entry.Reply(reply)));
          assertThat(inView()).contains("Paragraph m39999.");
          assertThat(area.document().size()).isLessThan(10_000);

          pane.reveal("chat", 0, SearchQuery.of("m20000"));
          pane.layout();
          assertThat(inView()).contains("Paragraph m20000.");
          assertThat(((ScrollBar) pane.lookup(".scroll-bar")).getValue()).isBetween(0.45, 0.55);

          key(area, KeyCode.HOME, true);
          assertThat(inView()).contains("Paragraph m0.");
          assertThat(area.document().size()).isLessThan(10_000);
        });
  }

  @Test
  void copyTakesTheWholeOfACodeBlockThatRunsPastTheDocument() {
    String code = IntStream.range(0, 20_000).mapToObj(i -> "line " + i).collect(joining("\n"));
    interact(
        () -> {
          show(List.of(new Entry.Reply("```\n" + code + "\n```\n\nDone.")));
          key(area, KeyCode.HOME, true);
          ((Button) area.lookup(".copy")).fire();
          assertThat(Clipboard.getSystemClipboard().getString()).isEqualTo(code);
        });
  }

  @Test
  void aCardOpensAndFoldsByKeyboardAndKeepsTheFocus() {
    interact(
        () -> {
          show(List.of(TOOL));
          area.requestFocus();
          key(area, KeyCode.TAB, false);
          assertThat(focused().getAccessibleText())
              .isEqualTo("terminal  ls  Failed after 1.5 s, folded");
          key(focused(), KeyCode.SPACE, false);
          assertThat(inView())
              .containsSubsequence("Arguments", "command: ls", "Result", "no such file");
          assertThat(focused().getAccessibleText()).endsWith("open");
          key(focused(), KeyCode.SPACE, false);
          assertThat(inView()).doesNotContain("Result");
        });
  }

  @Test
  void enterOpensTheLinkAtTheCaret() {
    interact(
        () -> {
          show(List.of(new Entry.Reply("See [this](https://example.com/a).")));
          area.moveTo(area.getText().indexOf("this") + 1);
          key(area, KeyCode.ENTER, false);
          assertThat(opened).containsExactly(URI.create("https://example.com/a"));
        });
  }

  @Test
  void anyMixOfScriptsWrapsWithinThePane() {
    List<String> words =
        List.of(
            "שלום", "בעברית", "مرحبًا", "بالعالم", "हिन्दी", "ภาษาไทย", "word", "你好", "👩‍💻", "🎉",
            "**עוד**", " ", " ", " ", " ");
    var random = new Random(1);
    interact(
        () -> {
          for (int round = 0; round < 25; round++) {
            String text = random.ints(70, 0, words.size()).mapToObj(words::get).collect(joining());
            show(List.of(new Entry.Reply(text.strip())));
            var line = (TextFlow) area.lookup(".line-agent");
            assertThat(line.getChildren())
                .filteredOn(Text.class::isInstance)
                .isNotEmpty()
                .allSatisfy(
                    it ->
                        assertThat(it.getLayoutBounds().getWidth())
                            .as(text)
                            .isBetween(1.0, line.getWidth()));
          }
        });
  }

  @Test
  void aRightToLeftItemHasItsBulletBesideItAndItsSelectionOnIt() {
    interact(
        () -> {
          show(List.of(new Entry.Reply("- שלום\n\nend")));
          select("שלום", "end");
          pane.layout();

          Bounds word = onScene(".from-right > .words");
          assertThat(onScene(".marker").getMinX()).isGreaterThan(word.getMaxX());
          assertThat(onScene(".turned-selection").getMinX()).isCloseTo(word.getMinX(), within(2.0));
          assertThat(onScene(".turned-selection").getMaxX()).isCloseTo(word.getMaxX(), within(2.0));
        });
  }

  @Test
  void rightToLeftWordsAndTheirSignsRunFromTheRightInAFontWithNoSuchLetters() {
    interact(
        () -> {
          pane.setStyle("-fx-font-family: 'DejaVu Serif'");
          show(List.of(new Entry.Reply("שלום! מה נשמע.")));

          var line = (TextFlow) area.lookup(".from-right");
          double codePoint =
              line.getLayoutInfo().getSelectionGeometry(0, 1, false).getFirst().getWidth();
          double sign =
              line.getLayoutInfo().getSelectionGeometry(4, 5, false).getFirst().getWidth();
          assertThat(codePoint).isCloseTo(widthAlone("ש", line), within(0.5));
          assertThat(sign).isCloseTo(widthAlone("!", line), within(0.5));
        });
  }

  private static double widthAlone(String character, TextFlow line) {
    var text = new Text(character);
    text.setFont(((Text) line.lookup(".words")).getFont());
    return text.getLayoutBounds().getWidth();
  }

  private Bounds onScene(String selector) {
    Node node = area.lookup(selector);
    return node.localToScene(node.getLayoutBounds());
  }

  private Node focused() {
    return pane.getScene().getFocusOwner();
  }
}
