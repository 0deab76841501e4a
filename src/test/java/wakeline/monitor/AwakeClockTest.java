package wakeline.monitor;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import wakeline.loop.Clock;
import wakeline.loop.FakeLoop;

class AwakeClockTest {
  private final FakeLoop windows = new FakeLoop();
  private final Clock clock = AwakeClock.start(windows);

  @Test
  void timeAwakeCountsHoweverSeldomItIsRead() {
    windows.advance(ofHours(1));

    assertThat(clock.elapsed()).isEqualTo(ofHours(1));
  }

  @Test
  void aSleepMovesOnlyTheWallClockEvenBeforeTheNextTick() {
    Instant start = clock.wall();
    windows.advance(ofMinutes(1));
    windows.jumpBoth(ofHours(8));

    assertThat(clock.elapsed()).isEqualTo(ofMinutes(1));
    assertThat(clock.wall()).isEqualTo(start.plus(ofHours(8)).plus(ofMinutes(1)));

    windows.advance(ofMinutes(1));
    assertThat(clock.elapsed()).isEqualTo(ofMinutes(2));
  }
}
