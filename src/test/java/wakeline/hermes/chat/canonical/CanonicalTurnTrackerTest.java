package wakeline.hermes.chat.canonical;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import wakeline.io.Json;

class CanonicalTurnTrackerTest {
  @Test
  void textThatIsReplayedAfterASnapshotFromAnEarlierEpochIsNotRepeated() {
    var tracker = new CanonicalTurnTracker();
    tracker.read(Json.object().put("type", "message.start").put("admission_id", "turn"));
    tracker.read(delta(1, "one "));
    tracker.read(delta(2, "two "));

    assertThat(tracker.read(delta(2, "two "))).isEmpty();
    tracker.read(delta(3, "three"));

    assertThat(tracker.replyTo("turn")).isEqualTo("one two three");
  }

  private static JsonNode delta(int seq, String text) {
    return Json.object()
        .put("type", "message.delta")
        .put("admission_id", "turn")
        .put("replay_epoch", "epoch")
        .put("seq", seq)
        .set("payload", Json.object().put("text", text));
  }
}
