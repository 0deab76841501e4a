package wakeline.ui.chat.composer;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import javafx.beans.value.ObservableValue;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * Keeps a held or doubled Enter from sending the draft. Enter in the chat list, the title or a form
 * moves the focus to the message box, where the repeated key would arrive.
 */
final class RepeatedEnterFilter implements EventHandler<KeyEvent> {
  private static final Duration REPEAT_INTERVAL = Duration.ofMillis(700);

  private final Node box;
  private final InstantSource clock;
  private Instant lastEnterElsewhere = Instant.EPOCH;

  RepeatedEnterFilter(Node box, ObservableValue<String> text, InstantSource clock) {
    this.box = box;
    this.clock = clock;
    text.subscribe((_, _) -> lastEnterElsewhere = Instant.EPOCH);
  }

  @Override
  public void handle(KeyEvent key) {
    if (key.getCode() != KeyCode.ENTER) {
      return;
    }
    Instant now = clock.instant();
    if (!box.equals(key.getTarget())) {
      lastEnterElsewhere = now;
    } else if (Duration.between(lastEnterElsewhere, now).abs().compareTo(REPEAT_INTERVAL) < 0) {
      lastEnterElsewhere = now;
      key.consume();
    }
  }
}
