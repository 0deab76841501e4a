package wakeline.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import wakeline.loop.Publisher;

class FxBridgeTest {
  private final Queue<Runnable> fxQueue = new ArrayDeque<>();
  private final FxBridge bridge = new FxBridge(fxQueue::add);
  private final Publisher<Integer> source = new Publisher<>(0);

  @Test
  void aFloodCostsOneUpdateWithTheNewestValue() {
    var seen = bridge.observe(source);
    for (int i = 1; i <= 10_000; i++) {
      source.set(i);
    }
    assertThat(fxQueue).hasSize(1);
    fxQueue.remove().run();
    assertThat(seen.get()).isEqualTo(10_000);

    source.set(-1);
    assertThat(fxQueue).hasSize(1);
  }

  @Test
  void aClosedBridgeFollowsNothing() {
    bridge.observe(source);
    bridge.close();
    source.set(1);
    assertThat(fxQueue).isEmpty();
  }
}
