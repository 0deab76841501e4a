package wakeline.download;

import java.time.Duration;
import java.util.Optional;

/**
 * Sizes chunks so that each takes about a second, which is then the most that a message can wait
 * behind one.
 */
final class ChunkSizer {
  private static final int MIN_BYTES = 16 << 10;
  private static final int MAX_BYTES = 4 << 20;
  private static final Duration TARGET = Duration.ofMillis(700);

  private int size = MIN_BYTES;

  /** Stands for the round trip, which no chunk size can shorten. */
  private Optional<Duration> quickest = Optional.empty();

  int size() {
    return size;
  }

  void record(int bytes, Duration took) {
    Duration floor = quickest.filter(it -> it.compareTo(took) < 0).orElse(took);
    quickest = Optional.of(floor);
    Duration transfer = took.minus(floor.dividedBy(2));
    if (transfer.compareTo(TARGET.multipliedBy(2)) > 0) {
      size = Math.max(MIN_BYTES, size / 2);
    } else if (bytes >= size && transfer.compareTo(TARGET) < 0) {
      size = Math.min(MAX_BYTES, size * (transfer.compareTo(TARGET.dividedBy(4)) < 0 ? 4 : 2));
    }
  }
}
