package wakeline.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import wakeline.rig.RandomCuts;
import wakeline.rig.RealHermes;
import wakeline.simulation.Simulation;

/**
 * The two searches for a message that is lost, run twice, reordered or misdirected. Each throws if
 * it finds one.
 */
final class DeliveryTrials {
  private static final int LANES = 5;

  private DeliveryTrials() {}

  static BenchmarkReport.Check againstHermes(RealHermes hermes, int cuts) {
    List<RandomCuts.Tally> tallies = new CopyOnWriteArrayList<>();
    List<Parallel.Task> lanes = new ArrayList<>();
    for (int lane = 0; lane < Math.min(cuts, LANES); lane++) {
      int seed = lane;
      lanes.add(() -> tallies.add(RandomCuts.run(hermes, seed, Math.ceilDiv(cuts - seed, LANES))));
    }
    Parallel.run(lanes);
    return new BenchmarkReport.Check(
        BenchmarkPart.CUTS,
        "%,d cuts, %,d messages: each ran once, in order and in its own chat; transcripts equal; %,d ended unconfirmed"
            .formatted(
                cuts,
                tallies.stream().mapToInt(RandomCuts.Tally::messages).sum(),
                tallies.stream().mapToInt(RandomCuts.Tally::unconfirmed).sum()),
        true);
  }

  static BenchmarkReport.Check simulated(int schedules) {
    Simulation.Counts counts = Simulation.run(0, schedules);
    return new BenchmarkReport.Check(
        BenchmarkPart.SIMULATION,
        ("%,d schedules, %,d faults, %,d messages (%,d entered after a cut): none lost, run twice,"
                + " reordered or misdirected; %,d ended unconfirmed and %,d cut off. %s")
            .formatted(
                counts.schedules(),
                counts.faults(),
                counts.messages(),
                counts.enteredAfterCut(),
                counts.unconfirmed(),
                counts.cutOff(),
                counts.tolerated()),
        true);
  }
}
