package wakeline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RewindSimulationTest {
  @Test
  void noFaultDropsAnotherTurnOrLosesOrDoublesTheMessage() {
    int schedules = Integer.getInteger("schedules", 900);
    Map<RewindSimulation.Outcome, Integer> outcomes = new EnumMap<>(RewindSimulation.Outcome.class);
    List<String> failures = new ArrayList<>();
    for (int seed = 0; seed < schedules; seed++) {
      try {
        outcomes.merge(new RewindSimulation(seed).run(), 1, Integer::sum);
      } catch (InvariantViolation e) {
        failures.add("seed " + seed + ": " + e.getMessage());
      }
    }
    System.out.println(outcomes);

    assertThat(failures).isEmpty();
    assertThat(outcomes).containsOnlyKeys(RewindSimulation.Outcome.values());
    assertThat(outcomes.get(RewindSimulation.Outcome.DONE)).isGreaterThan(schedules * 6 / 10);
  }
}
