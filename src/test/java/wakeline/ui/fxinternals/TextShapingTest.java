package wakeline.ui.fxinternals;

import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testfx.framework.junit5.ApplicationTest;
import wakeline.ui.kit.Theme;

/** These also fail if an upgrade of JavaFX takes away what {@link TextShaping} reaches for. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The correction is for Pango")
class TextShapingTest extends ApplicationTest {
  /** It has no Hebrew or Arabic, so their letters and their punctuation come from two fonts. */
  private static final String FONT = "-fx-font-family: 'DejaVu Serif'";

  @ParameterizedTest
  @ValueSource(
      strings = {"שלום 😀 עולם טוב", "שלום, עולם! מה נשמע", "אבג 😀😀 דהו, זחט", "س ا ے د ہ ر"})
  void rightToLeftTextRunsFromTheRightWhateverIsInIt(String words) {
    interact(
        () -> {
          for (Control control : controlsWith(words)) {
            List<Rectangle2D> boxes = boxes(laidOut(control, words, 600));
            assertThat(boxes).isSortedAccordingTo(comparingDouble(Rectangle2D::getMinX).reversed());
            assertEachIsAsWideAsAlone(words, boxes);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"שלום😀 hello", "hello שלום😀", "abc שלום 😀 עולם def", "אבג𝒜דהו"})
  void noWordIsHiddenWhereTheDirectionChangesAtAnEmoji(String words) {
    interact(
        () -> {
          for (Control control : controlsWith(words)) {
            assertEachIsAsWideAsAlone(words, boxes(laidOut(control, words, 600)));
          }
        });
  }

  @Test
  void wrappedTextWithEmojiStaysInItsBoxAndInOrder() {
    String words = "שלום 😀 עולם, מה נשמע 😀😀 היום ".repeat(6).strip();
    interact(
        () -> {
          var area = TextShaping.shaped(new TextArea(words));
          area.setWrapText(true);
          List<Rectangle2D> boxes = boxes(laidOut(area, words, 220));

          assertThat(boxes).map(Rectangle2D::getMinY).isSorted();
          assertThat(boxes.getLast().getMinY()).isGreaterThan(4 * boxes.getFirst().getHeight());
          assertThat(boxes).allMatch(box -> box.getMinX() > -10 && box.getMaxX() < 220);
        });
  }

  /** Shows that each place holds its own character. Hebrew letters have one shape each. */
  private static void assertEachIsAsWideAsAlone(String words, List<Rectangle2D> boxes) {
    List<String> characters = words.codePoints().mapToObj(Character::toString).toList();
    for (int i = 0; i < characters.size(); i++) {
      String alone = characters.get(i);
      if (Character.isEmojiPresentation(alone.codePointAt(0))) {
        // Where several fonts have it, the one that is taken depends on its neighbours.
        assertThat(boxes.get(i).getWidth()).as("emoji %d of %s", i, words).isBetween(12.0, 20.0);
      } else if (!alone.isBlank()) {
        Text text = laidOut(TextShaping.shaped(new TextArea(alone)), alone, 600);
        assertThat(boxes.get(i).getWidth())
            .as("character %d of %s", i, words)
            .isCloseTo(text.getLayoutBounds().getWidth(), within(0.5));
      }
    }
  }

  private static List<Control> controlsWith(String words) {
    return List.of(
        TextShaping.shaped(new TextArea(words)),
        TextShaping.shaped(new TextField(words)),
        TextShaping.shaped(new Label(words)));
  }

  private static Text laidOut(Control control, String words, int width) {
    var root = new StackPane(control);
    root.setStyle(FONT);
    control.setMaxWidth(Double.MAX_VALUE);
    Theme.install(new Scene(root, width, 600));
    root.applyCss();
    root.layout();
    root.layout();
    return control.lookupAll("*").stream()
        .filter(node -> node instanceof Text text && text.getText().equals(words))
        .map(Text.class::cast)
        .findFirst()
        .orElseThrow();
  }

  /** Where each character is drawn, in the order of the text. */
  private static List<Rectangle2D> boxes(Text text) {
    List<Rectangle2D> boxes = new ArrayList<>();
    BreakIterator characters = BreakIterator.getCharacterInstance();
    characters.setText(text.getText());
    for (int from = 0, to = characters.next(); to >= 0; from = to, to = characters.next()) {
      List<Rectangle2D> found = text.getLayoutInfo().getSelectionGeometry(from, to, false);
      boxes.add(found.isEmpty() ? Rectangle2D.EMPTY : found.getFirst());
    }
    return boxes;
  }
}
