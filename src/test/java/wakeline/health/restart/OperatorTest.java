package wakeline.health.restart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.health.Life;
import wakeline.health.Verdict;
import wakeline.health.supervisor.StubMachine;
import wakeline.hermes.attach.HermesControls;

@DisabledOnOs(OS.WINDOWS)
class OperatorTest {
  private static final String UNIT = "hermes-gateway.service";

  private StubMachine machine;

  @BeforeEach
  void setUp(@TempDir Path user) throws IOException {
    machine = new StubMachine(user);
  }

  @Test
  void theSupervisorComesFirstAndItsNoIsFinal() throws IOException {
    machine.unit("user", UNIT);
    assertThat(ask()).isEqualTo(new Answer.Taken("Asked systemd to restart " + UNIT + "."));

    machine.write("denied", "");
    assertThat(ask()).isInstanceOf(Answer.Refused.class);
    assertThat(machine.asked()).containsExactly("user try-restart " + UNIT);
  }

  @Test
  void besideAnotherHomesUnitOnlyThisHomesProcessIsReplaced() throws IOException {
    machine.unit("user", UNIT, "Environment=HERMES_HOME=/elsewhere");
    machine.write(".hermes/active_profile", "work");
    assertThat(ask()).isInstanceOf(Answer.Taken.class);
    awaitProgram("-p default gateway run --replace");
  }

  @Test
  void aGatewayStartedByHandIsNotJoinedByItsUnit() throws IOException {
    machine.unit("user", UNIT, "ActiveState=inactive");
    ask();
    awaitProgram("gateway run --replace");
  }

  @Test
  void whenNoSupervisorAnswersHermesIsLeftToAskIt() throws IOException {
    machine.write("units/system/silent", "Connection timed out");
    ask();
    awaitProgram("gateway restart");
  }

  @Test
  void withNoWayAtAllItSaysWhatIsMissing() throws IOException {
    Files.delete(Path.of(machine.environment().get("WAKELINE_HERMES")));
    assertThat(ask()).isInstanceOf(Answer.Refused.class);
    assertThat(ask().sentence()).contains("WAKELINE_HERMES");
  }

  private void awaitProgram(String arguments) {
    await()
        .untilAsserted(
            () ->
                assertThat(machine.asked())
                    .containsExactly(machine.home() + " hermes " + arguments));
  }

  private Answer ask() {
    Life frozen = Reports.alive(Verdict.WEDGED, 7).life();
    return new Operator(
            Optional.of(() -> machine.site(machine.home())), new HermesControls(Optional.empty()))
        .ask(frozen, false);
  }
}
