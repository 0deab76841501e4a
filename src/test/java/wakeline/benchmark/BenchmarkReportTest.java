package wakeline.benchmark;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkReportTest {
  private static final TrialSetup OURS = new TrialSetup(Contender.WAKELINE, ZERO);

  private final BenchmarkReport report = new BenchmarkReport();

  @ParameterizedTest
  @CsvSource({"1, true, 0.50 s | 0.50 s | 3.00 s", "2, false, 0.50 s | 3.00 s | 3.00 s"})
  void theGoalAllowsOneSlowTrialInTwenty(int slow, boolean passes, String figures) {
    report.add(SilentDropScenario.ENTER, new TrialSetup(Contender.BASELINE, ZERO), ofSeconds(45));
    for (int trial = 0; trial < 20; trial++) {
      report.add(SilentDropScenario.ENTER, OURS, trial < slow ? ofSeconds(3) : ofMillis(500));
    }

    assertThat(report.passed()).isEqualTo(passes);
    assertThat(report.markdown()).contains("| 20 | " + figures + " | 1 | 45.00 s |");
  }

  @Test
  void oneTeardownFailsTheRun() {
    report.add(new BenchmarkReport.Hold(BenchmarkPart.FROZEN, OURS, false, 1));
    report.add(new BenchmarkReport.Hold(BenchmarkPart.FROZEN, OURS, true, 1));

    assertThat(report.passed()).isFalse();
    assertThat(report.markdown()).contains("1 of 2", "MISSED");
  }

  @Test
  void aPartThatCannotRunFailsTheRunAndSaysWhy() {
    report.guard(
        List.of(BenchmarkPart.ADDRESS),
        () -> {
          throw new IOException("no namespaces");
        });

    assertThat(report.passed()).isFalse();
    assertThat(report.markdown()).contains("Did not finish: no namespaces");
  }
}
