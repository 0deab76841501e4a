package wakeline.health.restart;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;

/** Reports with only a gateway's own row, by a server whose clock is far from ours. */
public final class Reports {
  public static final Instant NOW = Instant.parse("2031-05-05T05:05:05Z");

  private Reports() {}

  public static HealthReport alive(HealthLevel level, long pid) {
    return of(level, process(pid, NOW.minusSeconds(86_400), Optional.of(false)));
  }

  public static HealthReport ended(HealthLevel level) {
    return of(
        level,
        ProcessInfo.ended(Optional.empty(), level == HealthLevel.STOPPED, OptionalInt.empty()));
  }

  public static HealthReport blind() {
    return HealthReport.blind(NOW, "Permission was denied.", "");
  }

  public static ProcessInfo process(long pid, Instant since, Optional<Boolean> working) {
    return ProcessInfo.alive(
        Optional.of("boot " + pid), OptionalLong.of(pid), Optional.of(since), working);
  }

  public static HealthReport of(HealthLevel level, ProcessInfo process) {
    var row =
        new ComponentStatus(
            Component.GATEWAY_LOOP, level, "It is " + level.word() + ".", List.of(), "");
    return new HealthReport(NOW, List.of(row), List.of(), process, List.of());
  }
}
