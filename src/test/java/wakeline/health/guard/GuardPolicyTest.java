package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.health.guard.CheckResult.Kind.BLIND;
import static wakeline.health.guard.CheckResult.Kind.DOWN;
import static wakeline.health.guard.CheckResult.Kind.OK;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.CheckResult.Kind;

/** One check a minute with the usual numbers; events are noted by the minute of their check. */
class GuardPolicyTest {
  private final List<AuditEntry> audit = new ArrayList<>();
  private final List<Integer> restarts = new ArrayList<>();
  private GuardSettings settings =
      new GuardSettings(true, Map.of(), OptionalInt.empty(), List.of());
  private String target = TargetState.GATEWAY;
  private TargetState state = TargetState.NEW;
  private int minute;

  @Test
  void restartsAtThreeEscalatesAtSixAndGivesUpAfterThreeRestarts() {
    check(DOWN, 60);
    assertThat(restarts).containsExactly(3, 8, 13);
    assertThat(minutesOf(Action.ESCALATED)).containsExactly(6);
    assertThat(minutesOf(Action.GAVE_UP)).containsExactly(18);
    assertThat(minutesOf(Action.CHECK_FAILED)).hasSize(60);
  }

  @Test
  void aHealthyCheckLeavesNoEntryAndARecoveryLeavesOne() {
    check(OK, 5);
    assertThat(audit).isEmpty();
    check(DOWN, 2);
    check(OK, 5);
    check(DOWN, 2);
    assertThat(minutesOf(Action.RECOVERED)).containsExactly(8);
    assertThat(restarts).isEmpty();
  }

  @Test
  void eachOutageIsEscalatedOnce() {
    check(BLIND, 10);
    check(OK, 1);
    check(BLIND, 10);
    assertThat(minutesOf(Action.ESCALATED)).containsExactly(6, 17);
  }

  @ParameterizedTest
  @EnumSource(names = {"BLIND", "STOPPED", "MISCONFIGURED", "IN_HAND"})
  void theseAreEscalatedAndNeverRestarted(Kind kind) {
    check(DOWN, 2);
    check(kind, 100);
    assertThat(restarts).isEmpty();
    assertThat(minutesOf(Action.ESCALATED)).containsExactly(6);
  }

  @Test
  void blindChecksDoNotBringARestartNearer() {
    check(BLIND, 10);
    check(DOWN, 3);
    assertThat(restarts).containsExactly(13);
  }

  @Test
  void restartingIsOptIn() {
    settings = GuardSettings.DEFAULT;
    check(DOWN, 60);
    assertThat(restarts).isEmpty();
    assertThat(minutesOf(Action.GAVE_UP)).isEmpty();
  }

  @Test
  void anExtraTargetIsOnlyEscalated() {
    target = "database";
    check(DOWN, 60);
    assertThat(restarts).isEmpty();
    assertThat(minutesOf(Action.ESCALATED)).containsExactly(6);
  }

  @Test
  void restartsThatHelpOnlyBrieflyEndInGivingUpAndLastingHealthArmsItAgain() {
    for (int cycle = 0; cycle < 6; cycle++) {
      check(DOWN, 4);
      check(OK, cycle < 3 ? 1 : 0);
    }
    assertThat(restarts).containsExactly(3, 8, 13);
    assertThat(minutesOf(Action.GAVE_UP)).containsExactly(18);

    check(OK, 1);
    check(DOWN, 3);
    assertThat(restarts).endsWith(minute);
  }

  @Test
  void afterALongAbsenceOldStrikesAreForgottenAndTheAlarmIsRaisedAgain() {
    check(BLIND, 4);
    check(DOWN, 2);
    minute += 1000;
    check(DOWN, 3);
    assertThat(minutesOf(Action.ESCALATED)).containsExactly(6, 1007);
    assertThat(restarts).containsExactly(1009);
  }

  @Test
  void aClockThatWasSetBackDoesNotDisarmIt() {
    check(DOWN, 3);
    minute -= 1440;
    check(DOWN, 1);
    assertThat(restarts).hasSize(2);
  }

  @Test
  void noSequenceOfResultsBreaksItsInvariants() {
    var random = new Random(6);
    List<Kind> kinds = List.of(Kind.values());
    for (int i = 0; i < 20_000; i++) {
      Kind kind = random.nextBoolean() ? DOWN : kinds.get(random.nextInt(kinds.size()));
      int before = restarts.size();
      check(kind, 1);
      if (restarts.size() > before) {
        assertThat(kind).isEqualTo(DOWN);
        assertThat(state.failures()).isGreaterThanOrEqualTo(3);
        assertThat(before == 0 || minute - restarts.get(before - 1) >= 5).isTrue();
      }
    }
    assertThat(restarts).hasSizeGreaterThan(100);
  }

  private void check(Kind kind, int times) {
    for (int i = 0; i < times; i++) {
      Instant now = Instant.EPOCH.plus(Duration.ofMinutes(++minute));
      CheckResult result = kind == OK ? CheckResult.OK : new CheckResult(kind, "A problem.");
      GuardPolicy.Decision step = new GuardPolicy(settings).decide(target, state, result, now);
      state = step.restart() ? GuardPolicy.restarted(step.state(), now) : step.state();
      audit.addAll(step.audit());
      if (step.restart()) {
        restarts.add(minute);
      }
    }
  }

  private List<Integer> minutesOf(Action action) {
    return audit.stream()
        .filter(entry -> entry.action() == action)
        .map(entry -> (int) (entry.at().getEpochSecond() / 60))
        .toList();
  }
}
