package wakeline.ui.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.testfx.util.WaitForAsyncUtils.asyncFx;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.geometry.VerticalDirection;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.stage.Stage;
import org.fxmisc.richtext.GenericStyledArea;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;

class TranscriptAreaTest extends ApplicationTest {
  private TranscriptArea transcript;
  private GenericStyledArea<?, ?, ?> area;

  @Override
  public void start(Stage stage) {
    transcript = new TranscriptArea(_ -> new Button());
    stage.setScene(new Scene(transcript, 500, 300));
    stage.setX(0);
    stage.setY(0);
    stage.show();
    area = (GenericStyledArea<?, ?, ?>) transcript.lookup("#transcript");
  }

  private void show(int count) {
    var lines =
        new ArrayList<>(
            IntStream.range(0, count)
                .mapToObj(i -> new Line(Line.Kind.AGENT, "line " + i))
                .toList());
    lines.add(Line.GAP);
    interact(
        () -> {
          transcript.show(lines);
          transcript.layout();
        });
  }

  @Test
  void anySeriesOfUpdatesLeavesExactlyTheLastLines() {
    var random = new Random(1);
    List<Line.Kind> kinds = List.of(Line.Kind.AGENT, Line.Kind.USER, Line.Kind.GAP);
    interact(
        () -> {
          for (int round = 0; round < 200; round++) {
            var lines = new ArrayList<Line>();
            for (int i = random.nextInt(6); i > 0; i--) {
              lines.add(new Line(kinds.get(random.nextInt(3)), "ab".substring(random.nextInt(3))));
            }
            lines.add(Line.GAP);
            transcript.show(lines);
            assertThat(
                    area.getParagraphs().stream()
                        .map(it -> new Line((Line.Kind) it.getParagraphStyle(), it.getText())))
                .containsExactlyElementsOf(lines);
          }
        });
  }

  @Test
  void theViewFollowsTheEnd() {
    show(100);
    show(130);
    interact(() -> assertThat(area.lastVisibleParToAllParIndex()).isEqualTo(130));
  }

  @Test
  void theViewStillFollowsOnceAGrowingLineOverflowsIt() {
    for (int words = 100; words <= 900; words += 200) {
      var lines = List.of(new Line(Line.Kind.AGENT, "word ".repeat(words)), Line.GAP);
      interact(() -> transcript.show(lines));
    }
    await()
        .untilAsserted(
            () -> assertThat(asyncFx(() -> area.lastVisibleParToAllParIndex()).get()).isEqualTo(1));
  }

  @Test
  void aScrolledUpViewAndItsSelectionStayPutWhileTextStreams() {
    show(100);
    moveTo(area).scroll(3, VerticalDirection.UP);
    interact(
        () -> {
          area.selectRange(10, 0, 11, 4);
          area.showParagraphAtTop(10);
          transcript.layout();
        });
    show(130);
    interact(
        () -> {
          assertThat(area.firstVisibleParToAllParIndex()).isEqualTo(10);
          assertThat(area.getSelectedText()).isEqualTo("line 10\nline");
        });
  }
}
