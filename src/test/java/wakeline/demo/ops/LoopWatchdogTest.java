package wakeline.demo.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.loop.FakeLoop;

class LoopWatchdogTest implements LoopWatchdog.Listener {
  private static final Duration TICK = Duration.ofMillis(1);

  private final FakeLoop time = new FakeLoop();
  private final List<Runnable> stuck = new ArrayList<>();
  private final List<Integer> strikes = new ArrayList<>();
  private final List<Duration> kills = new ArrayList<>();
  private boolean frozen;

  @ParameterizedTest
  @CsvSource({"30,10,3,90", "30,10,5,170", "30,20,5,220", "1,1,1,1", "1,1,2,3", "1,600,2,1201"})
  void aFreezeJustBeforeAProbeKillsEarliest(int interval, int timeout, int max, int earliest) {
    LoopWatchdogSettings settings = watch(true, interval, timeout, max);
    time.advance(settings.interval().minus(TICK));

    assertThat(timeToKill()).isEqualTo(Duration.ofSeconds(earliest).plus(TICK));
    assertThat(settings.earliest()).hasSeconds(earliest);
  }

  @ParameterizedTest
  @CsvSource({"30,10,3,120", "30,10,5,200", "30,20,5,250", "1,1,1,2", "1,1,2,4", "1,600,2,1202"})
  void aFreezeJustAfterAProbeKillsLatest(int interval, int timeout, int max, int latest) {
    LoopWatchdogSettings settings = watch(true, interval, timeout, max);
    time.advance(settings.interval());

    assertThat(timeToKill()).hasSeconds(latest);
    assertThat(settings.latest()).hasSeconds(latest);
  }

  @Test
  void anAnswerInTimeClearsTheStrikes() {
    watch(true, 30, 10, 3);
    frozen = true;
    time.advance(Duration.ofSeconds(119));
    thaw();
    time.advance(Duration.ofHours(1));

    assertThat(strikes).startsWith(1, 2, 0).endsWith(0);
    assertThat(kills).isEmpty();
  }

  @Test
  void separateStallsKillBecauseALateAnswerClearsNothing() {
    watch(true, 30, 10, 3);
    for (int stall = 0; stall < 3; stall++) {
      time.advance(Duration.ofSeconds(29));
      frozen = true;
      time.advance(Duration.ofSeconds(11));
      thaw();
    }

    assertThat(strikes).containsExactly(1, 2, 3);
    assertThat(kills).containsExactly(Duration.ofMinutes(2));
  }

  @Test
  void switchedOffItNeverProbes() {
    watch(false, 1, 1, 1);
    frozen = true;
    time.advance(Duration.ofHours(1));

    assertThat(stuck).isEmpty();
    assertThat(kills).isEmpty();
  }

  @Override
  public void strikes(int missed) {
    strikes.add(missed);
  }

  @Override
  public void wedged() {
    kills.add(time.elapsed());
  }

  private LoopWatchdogSettings watch(boolean on, int interval, int timeout, int max) {
    var settings =
        new LoopWatchdogSettings(
            on, Duration.ofSeconds(interval), Duration.ofSeconds(timeout), max);
    Executor guarded =
        probe -> {
          stuck.add(probe);
          if (!frozen) {
            thaw();
          }
        };
    new LoopWatchdog(settings, time, guarded, this).start();
    return settings;
  }

  private Duration timeToKill() {
    Duration froze = time.elapsed();
    frozen = true;
    time.advance(Duration.ofDays(1));
    assertThat(kills).hasSize(1);
    return kills.getFirst().minus(froze);
  }

  private void thaw() {
    frozen = false;
    stuck.forEach(Runnable::run);
    stuck.clear();
  }
}
