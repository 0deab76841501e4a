package wakeline.rig;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BottleneckTest {
  private final Bottleneck link = new Bottleneck(1);

  @Test
  void bytesWaitForThoseBeforeThemAndThenTravelHalfARoundTrip() {
    link.shape(LinkShape.THIN, 0);
    assertThat(link.send(32_000, 0)).isEqualTo(millis(1_300));
    assertThat(link.send(32, millis(500))).isEqualTo(millis(1_301));
    assertThat(link.send(32, millis(5_000))).isEqualTo(millis(5_301));
  }

  @Test
  void aFullBufferHasRoomOnceItsExcessHasLeftAndDelaysAHandshake() {
    link.shape(LinkShape.THIN, 0);
    link.send(96_000, 0);
    assertThat(link.roomAt()).isEqualTo(millis(1_000));
    assertThat(link.handshakeArrival(millis(1_300), millis(1_000))).isEqualTo(millis(3_600));
  }

  @Test
  void nothingLeavesAtTheEndOfAStallPeriod() {
    link.shape(LinkShape.LOOPBACK.withStalls(ofSeconds(2), ofSeconds(10)), millis(1_000));
    assertThat(link.send(1, millis(8_999))).isEqualTo(millis(8_999));
    assertThat(link.send(1, millis(9_000))).isEqualTo(millis(11_000));
    assertThat(link.send(1, millis(20_500))).isEqualTo(millis(21_000));
  }

  @Test
  void jitterSpreadsEachDirectionByHalfItsSize() {
    link.shape(LinkShape.LOOPBACK.withRoundTrip(ofMillis(800), ofMillis(400)), 0);
    var delays = LongStream.generate(() -> link.send(1, 0)).limit(1_000).summaryStatistics();
    assertThat(delays.getMin()).isBetween(millis(200), millis(210));
    assertThat(delays.getMax()).isBetween(millis(590), millis(600));
  }

  private static long millis(long millis) {
    return ofMillis(millis).toNanos();
  }
}
