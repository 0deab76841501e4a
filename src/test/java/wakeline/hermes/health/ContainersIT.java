package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartResult;
import wakeline.health.supervisor.StubMachine;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.io.Json;
import wakeline.loop.Clock;
import wakeline.net.route.Route;

/** Real processes and PID namespaces, with a shell in the place of the gateway. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs Linux's namespaces")
class ContainersIT {
  private static final List<String> CONTAINER =
      List.of("unshare", "-r", "--pid", "--fork", "--kill-child", "--mount-proc");
  private static final String GATEWAY =
      """
      printf '{"pid": %s, "start_time": %s, "gateway_state": "running"}' \\
        $$ "$(cut -d' ' -f22 /proc/$$/stat)" >"$0/state.new"
      mv "$0/state.new" "$0/gateway_state.json"
      exec sleep 600
      """;

  private final List<Process> started = new ArrayList<>();
  private StubMachine machine;

  @BeforeEach
  void setUp(@TempDir Path user) throws IOException, InterruptedException {
    machine = new StubMachine(user);
    assumeTrue(start(CONTAINER, "true").waitFor() == 0, "no namespaces here");
  }

  @AfterEach
  void end() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGatewayInAContainerIsNotJoinedByOneOnItsHost(boolean failedUnit) throws IOException {
    if (failedUnit) {
      machine.unit(
          "user", "hermes-gateway.service", "ActiveState=failed", "Result=start-limit-hit");
    }
    startGateway(CONTAINER, "/bin/sh");

    RestartResult answer = restart(machine.home(machine.home()), ProcessInfo.UNKNOWN);

    assertThat(answer).isInstanceOf(RestartResult.Refused.class);
    assertThat(answer.message()).contains("runs in a container", "docker restart");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ActiveState=inactive", "ActiveState=failed\nResult=start-limit-hit"})
  void aProcessManagerStaysInChargeAfterItsGatewayHasEnded(String idleUnit) throws IOException {
    if (!idleUnit.isEmpty()) {
      machine.unit("user", "hermes-gateway.service", idleUnit);
    }
    Process manager = startGateway(List.of(), shellCalled("s6-supervise"));
    GatewayHome gatewayHome = machine.home(machine.home());
    HermesHealth health = HermesHealth.of(gatewayHome, Clock.system());
    assertThat(restart(gatewayHome, health.check().process()).message())
        .startsWith("s6-supervise runs");

    manager.descendants().forEach(ProcessHandle::destroyForcibly);
    manager.onExit().join();

    assertThat(restart(gatewayHome, health.check().process()).message())
        .startsWith("s6-supervise runs");
  }

  @Test
  void insideHermessImageOnlyItsOwnHomeIsRestartedAndThatThroughS6() throws IOException {
    String s6 = "mount -t tmpfs none /run && mkdir -p /run/s6/basedir && \"$@\"; sleep 1";
    List<String> image = with(CONTAINER, shellCalled("s6-svscan"), "-c", s6, "-", "env");

    RestartResult own =
        restart(through(with(image, "HERMES_HOME=" + machine.home())), ProcessInfo.UNKNOWN);
    RestartResult other =
        restart(through(with(image, "HERMES_HOME=/opt/data")), ProcessInfo.UNKNOWN);

    assertThat(own).isEqualTo(new RestartResult.Accepted("Wakeline ran “hermes gateway restart”."));
    assertThat(other).isInstanceOf(RestartResult.Refused.class);
  }

  @Test
  void fromAnotherContainerAFreshHeartbeatIsNoCrash() {
    GatewayHome gatewayHome = through(CONTAINER);
    new HomeFixture(Instant.now(), 4_000_000).old().writeTo(machine.home());
    HealthReport fresh = HermesHealth.of(gatewayHome, Clock.system()).check();
    assertThat(fresh.level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(restart(gatewayHome, fresh.process())).isInstanceOf(RestartResult.Refused.class);

    new HomeFixture(Instant.now().minusSeconds(200), 4_000_000).old().writeTo(machine.home());
    assertThat(HermesHealth.of(gatewayHome, Clock.system()).check().level())
        .isEqualTo(HealthLevel.CRASHED);
  }

  @Test
  void aGatewayThatIsOlderThanOurContainerAndBeatsOnRunsElsewhere() {
    GatewayHome gatewayHome = through(CONTAINER);
    new HomeFixture(Instant.now().plusSeconds(70), 4_000_000)
        .old()
        .state("running", ",'start_time':1", 590)
        .writeTo(machine.home());

    HermesHealth health = HermesHealth.of(gatewayHome, Clock.system());
    HealthReport report = health.check();

    assertThat(report.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(restart(gatewayHome, report.process())).isInstanceOf(RestartResult.Refused.class);

    new HomeFixture(Instant.now().minusSeconds(200), 4_000_001).old().writeTo(machine.home());
    assertThat(health.check().level())
        .as("its successor, gone quiet")
        .isEqualTo(HealthLevel.UNKNOWN);
  }

  @Test
  void aGatewayThatOnlyItsServerSeesIsNotJoinedByOneHere() {
    HomeRecords records = new HomeFixture().old().records();
    var snapshot =
        new HomeSnapshot(
            HomeFixture.NOW, records, new ProcessPresence.Elsewhere(), HomeSnapshot.Tick.NOT_ASKED);
    var status = new ServerStatus(Json.parse("{\"gateway_running\": true}"), HomeFixture.NOW);
    var inputs =
        new HermesHealthInputs(
            snapshot, Optional.of(status), Optional.empty(), "hermes", List.of(), Optional.empty());

    RestartResult answer =
        restart(machine.home(machine.home()), new GatewayClassifier(inputs).report().process());

    assertThat(answer).isInstanceOf(RestartResult.Refused.class);
  }

  private static RestartResult restart(GatewayHome gatewayHome, ProcessInfo process) {
    return new GatewayRestarter(
            gatewayHome, new HermesRestartSupport(Optional.empty()), Clock.system())
        .restart(process);
  }

  /** A machine on which each command runs behind these words. */
  private GatewayHome through(List<String> prefix) {
    Host here = machine.home(machine.home()).host();
    Host inside =
        new Host() {
          @Override
          public ProcessBuilder command(List<String> argv) {
            return here.command(with(prefix, argv.toArray(String[]::new)));
          }

          @Override
          public Route loopback(int port) {
            return here.loopback(port);
          }
        };
    return new GatewayHome(inside, machine.home().toString());
  }

  private Process startGateway(List<String> prefix, String parent) throws IOException {
    Process process =
        start(prefix, parent, "-c", "sh -c \"$0\" \"$1\"; :", GATEWAY, "" + machine.home());
    await().until(() -> Files.exists(machine.home().resolve("gateway_state.json")));
    return process;
  }

  private String shellCalled(String name) throws IOException {
    Path copy = machine.home().resolveSibling(name);
    return Files.copy(Path.of("/bin/sh").toRealPath(), copy, StandardCopyOption.COPY_ATTRIBUTES)
        .toString();
  }

  private Process start(List<String> prefix, String... argv) throws IOException {
    started.add(new ProcessBuilder(with(prefix, argv)).start());
    return started.getLast();
  }

  private static List<String> with(List<String> first, String... more) {
    return Stream.concat(first.stream(), Stream.of(more)).toList();
  }
}
