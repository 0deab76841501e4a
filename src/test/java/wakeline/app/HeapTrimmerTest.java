package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import wakeline.loop.FakeLoop;

class HeapTrimmerTest {
  private final FakeLoop loop = new FakeLoop();
  private final AtomicLong heap = new AtomicLong(80_000_000);
  private int collections;

  @Test
  void aHeapThatHasGrownIsCollectedTwiceAndThenLeftAloneAlsoIfItStaysLarge() {
    new HeapTrimmer(loop, heap::get, () -> collections++).start();
    loop.advance(HeapTrimmer.INTERVAL.multipliedBy(10));
    assertThat(collections).isZero();

    heap.set(400_000_000);
    loop.advance(HeapTrimmer.INTERVAL.multipliedBy(100));
    assertThat(collections).isEqualTo(2);
  }
}
