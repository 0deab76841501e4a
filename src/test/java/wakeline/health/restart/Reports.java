package wakeline.health.restart;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;

/** Reports with only a gateway's own row, by a server whose clock is far from ours. */
public final class Reports {
  public static final Instant NOW = Instant.parse("2031-05-05T05:05:05Z");

  private Reports() {}

  public static Report alive(Verdict verdict, long pid) {
    return of(verdict, life(pid, NOW.minusSeconds(86_400), Optional.of(false)));
  }

  public static Report ended(Verdict verdict) {
    return of(
        verdict, Life.ended(Optional.empty(), verdict == Verdict.STOPPED, OptionalInt.empty()));
  }

  public static Report blind() {
    return Report.blind(NOW, "Permission was denied.", "");
  }

  public static Life life(long pid, Instant since, Optional<Boolean> working) {
    return Life.alive(
        Optional.of("boot " + pid), OptionalLong.of(pid), Optional.of(since), working);
  }

  public static Report of(Verdict verdict, Life life) {
    var row = new Row(Part.GATEWAY_LOOP, verdict, "It is " + verdict.word() + ".", List.of(), "");
    return new Report(NOW, List.of(row), List.of(), life, List.of());
  }
}
