package wakeline.chat.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.loop.FakeLoop;

class TextBatcherTest {
  private final FakeLoop loop = new FakeLoop();
  private final List<TurnEvent> events = new ArrayList<>();
  private final TextBatcher batcher = new TextBatcher(loop, events::add);

  @Test
  void onlyALongReplysTextIsJoinedAndNoEventOvertakesIt() {
    String large = "x".repeat(100_000);
    var ended = new TurnEvent.Ended(TurnEnding.ANSWERED, "");
    Stream.of("a", "b", large, "c").map(TurnEvent.Text::new).forEach(batcher);
    loop.advance(Duration.ofSeconds(1));
    assertThat(events).hasSize(3).last().isEqualTo(new TurnEvent.Text(large + "c"));
    events.clear();

    Stream.of(new TurnEvent.Text("d"), new TurnEvent.Text("e"), ended).forEach(batcher);

    assertThat(events).containsExactly(new TurnEvent.Text("de"), ended);
  }
}
