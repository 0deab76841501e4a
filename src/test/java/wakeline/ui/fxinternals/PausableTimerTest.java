package wakeline.ui.fxinternals;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Timer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;

class PausableTimerTest extends ApplicationTest {
  private final List<String> calls = new ArrayList<>();

  private final Timer timer =
      new PausableTimer(
          new Timer(() -> {}) {
            @Override
            protected long _start(Runnable runnable) {
              return 0;
            }

            @Override
            protected long _start(Runnable runnable, int period) {
              calls.add("start " + period);
              return 1;
            }

            @Override
            protected void _stop(long id) {
              calls.add("stop");
            }

            @Override
            protected void _pause(long id) {}

            @Override
            protected void _resume(long id) {}
          });

  @Test
  void aPauseStopsItAndOnlyTheFirstResumeStartsIt() {
    timer.start(16);
    timer.resume();
    timer.pause();
    timer.pause();
    timer.resume();
    timer.resume();

    assertThat(calls).containsExactly("start 16", "stop", "start 16");
  }

  @Test
  void nothingResumesItOnceTheToolkitHasStoppedIt() {
    timer.start(16);
    timer.stop();
    timer.resume();

    assertThat(calls).containsExactly("start 16", "stop");
  }
}
