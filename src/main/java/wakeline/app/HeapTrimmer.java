package wakeline.app;

import java.time.Duration;
import java.util.function.LongSupplier;
import wakeline.loop.Loop;

/**
 * Returns memory to the system after a large transfer. The serial collector grows its old
 * generation up to a quarter of the machine's memory before it collects it, so the buffers of one
 * large reply would otherwise stay resident until the app quits.
 */
final class HeapTrimmer {
  static final Duration INTERVAL = Duration.ofSeconds(2);

  /** An idle window's heap is smaller than this, so ordinary use never pays for a collection. */
  private static final long MIN_HEAP_BYTES = 150_000_000;

  private static final int CHECKS_BEFORE_REPEAT = 5;

  private final Loop loop;
  private final LongSupplier heapBytes;
  private final Runnable collect;
  private long limit = MIN_HEAP_BYTES;

  /** Counts down the checks until a second collection, which frees what the transfer still used. */
  private int checksUntilRepeat;

  HeapTrimmer(Loop loop, LongSupplier heapBytes, Runnable collect) {
    this.loop = loop;
    this.heapBytes = heapBytes;
    this.collect = collect;
  }

  void start() {
    loop.execute(this::check);
  }

  private void check() {
    if (heapBytes.getAsLong() > limit) {
      trim();
      checksUntilRepeat = CHECKS_BEFORE_REPEAT;
    } else if (checksUntilRepeat > 0 && --checksUntilRepeat == 0) {
      trim();
    }
    loop.schedule(INTERVAL, this::check);
  }

  private void trim() {
    collect.run();
    limit = Math.max(MIN_HEAP_BYTES, heapBytes.getAsLong() * 5 / 4);
  }
}
