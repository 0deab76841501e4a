package wakeline.ui.chat.composer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RepeatedEnterFilterTest {
  private final Node box = new Group();
  private final Node title = new Group();
  private final StringProperty text = new SimpleStringProperty("a draft");
  private final List<KeyCode> reachedTheBox = new ArrayList<>();
  private Instant now = Instant.parse("2026-03-01T12:00:00Z");

  @BeforeEach
  void install() {
    new Group(title, box)
        .addEventFilter(KeyEvent.KEY_PRESSED, new RepeatedEnterFilter(box, text, () -> now));
    box.addEventHandler(KeyEvent.KEY_PRESSED, key -> reachedTheBox.add(key.getCode()));
  }

  @Test
  void anEnterThatIsHeldDownInAnotherFieldNeverSendsTheDraft() {
    enter(title, 0);
    for (int repeat = 0; repeat < 10; repeat++) {
      enter(box, 699);
    }
    assertThat(reachedTheBox).isEmpty();

    enter(box, 700);
    assertThat(reachedTheBox).hasSize(1);
  }

  @Test
  void anEnterAfterTypingIsMeant() {
    enter(title, 0);
    text.set("a draft!");

    enter(box, 1);
    enter(box, 1);

    assertThat(reachedTheBox).hasSize(2);
  }

  private void enter(Node target, int afterMillis) {
    now = now.plusMillis(afterMillis);
    target.fireEvent(
        new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
  }
}
