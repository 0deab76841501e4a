package wakeline.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import wakeline.rig.RealHermes;

/** Shares out each scenario's trials among its lanes, and runs the lanes side by side. */
record RecoveryTrials(int trials, Samples samples) {

  /** Where the times go. Any thread may call it. */
  interface Samples {
    void add(RecoveryScenario scenario, TrialSetup setup, Duration time);
  }

  void time(RealHermes hermes, List<RecoveryScenario> scenarios, Contender... contenders)
      throws IOException, InterruptedException {
    try (var resources = new Resources()) {
      List<Parallel.Task> lanes = new ArrayList<>();
      // Hermes works hard to open a chat, so all are open before anything is timed.
      for (RecoveryScenario scenario : scenarios) {
        for (TrialSetup setup : TrialSetup.at(TrialSetup.ROUND_TRIPS, contenders)) {
          int total = setup.contender().trials(trials);
          int count = Math.min(total, scenario.lanes(setup.contender()));
          for (int i = 0; i < count; i++) {
            RecoveryScenario.Lane lane = scenario.open(hermes, setup, resources);
            int share = Math.ceilDiv(total - i, count);
            var random = new SplittableRandom(lanes.size());
            lanes.add(
                () -> {
                  for (int trial = 0; trial < share; trial++) {
                    samples.add(scenario, setup, lane.trial(random));
                  }
                });
          }
        }
      }
      Parallel.run(lanes);
    }
  }
}
