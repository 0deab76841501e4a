package wakeline.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {

  @Test
  void aThousandSchedulesKeepEveryPromise() {
    Simulation.Counts counts = Simulation.run(0, 1_000);

    // The schedules prove nothing unless they reach the hard cases.
    assertThat(counts.enteredAfterCut()).isGreaterThan(500);
    assertThat(counts.cutOff()).isGreaterThan(20);
    assertThat(counts.repeated()).isGreaterThan(20);
    assertThat(counts.sentAgain()).isGreaterThan(20);
    assertThat(counts.unconfirmed()).isBetween(20L, counts.messages() / 10);

    System.out.println(counts.tolerated());
    assertThat(counts.allows().heldBack()).isGreaterThan(20);
    // Only a denial shows that a command still waits, and the stop follows it by a round trip, in
    // which this quick model can raise its next command. That happens six times in an average
    // thousand, and a dozen times with no stop at all.
    assertThat(counts.allows().withoutOutage()).isLessThanOrEqualTo(9);

    assertThat(counts.misreadReruns()).isLessThanOrEqualTo(counts.turns() / 200);
    assertThat(counts.excuses())
        .allSatisfy(
            (excuse, count) ->
                assertThat(count).as(excuse.description).isLessThanOrEqualTo(excuse.cap));
  }

  /** These reach a race that a thousand schedules do not. A change to the calls can move it. */
  @ParameterizedTest
  @ValueSource(longs = {34_252, 46_900})
  void aRunningTurnWhosePromptPrecedesAQueuedMessageStaysOutOfTheHistory(long seed) {
    assertThat(Simulation.run(seed, 1).schedules()).isEqualTo(1);
  }

  @Test
  void aSeedAlwaysPlaysTheSameSchedule() {
    assertThat(Simulation.run(7, 40)).isEqualTo(Simulation.run(7, 40));
  }

  @Test
  void failsWithoutProveThenSend() {
    assertThatThrownBy(() -> Simulation.run(0, 1_000, new WithoutPing()))
        .hasMessageMatching("seed \\d+: asked about a message entered after the cut.*");
  }

  @Test
  void failsWithoutTheGenerationCheck() {
    assertThatThrownBy(() -> Simulation.run(0, 1_000, new WithoutGenerations()))
        .hasCauseInstanceOf(InvariantViolation.class)
        .hasMessageStartingWith("seed ");
  }
}
