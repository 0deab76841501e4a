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
import wakeline.health.Life;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Operator;
import wakeline.health.supervisor.StubMachine;
import wakeline.hermes.Json;
import wakeline.hermes.attach.HermesControls;
import wakeline.host.Host;
import wakeline.host.Site;
import wakeline.link.Route;
import wakeline.loop.Clock;

/** Real processes and PID namespaces, with a shell in the place of the gateway. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs Linux's namespaces")
class ContainersTest {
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

  @Test
  void aGatewayInAContainerIsNotJoinedByOneOnItsHost() throws IOException {
    startGateway(CONTAINER, "/bin/sh");

    Answer answer = restart(machine.site(machine.home()), Life.UNKNOWN);

    assertThat(answer).isInstanceOf(Answer.Refused.class);
    assertThat(answer.sentence()).contains("runs in a container", "docker restart");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aProcessManagerStaysInChargeAfterItsGatewayHasEnded(boolean idleUnit) throws IOException {
    if (idleUnit) {
      machine.unit("user", "hermes-gateway.service", "ActiveState=inactive");
    }
    Process manager = startGateway(List.of(), shellCalled("s6-supervise"));
    Site site = machine.site(machine.home());
    HermesHealth health = HermesHealth.of(site, Clock.system());
    assertThat(restart(site, health.look().life()).sentence()).startsWith("s6-supervise runs");

    manager.descendants().forEach(ProcessHandle::destroyForcibly);
    manager.onExit().join();

    assertThat(restart(site, health.look().life()).sentence()).startsWith("s6-supervise runs");
  }

  @Test
  void insideHermessImageOnlyItsOwnHomeIsRestartedAndThatThroughS6() throws IOException {
    String s6 = "mount -t tmpfs none /run && mkdir -p /run/s6/basedir && \"$@\"; sleep 1";
    List<String> image = with(CONTAINER, shellCalled("s6-svscan"), "-c", s6, "-", "env");

    Answer own = restart(through(with(image, "HERMES_HOME=" + machine.home())), Life.UNKNOWN);
    Answer other = restart(through(with(image, "HERMES_HOME=/opt/data")), Life.UNKNOWN);

    assertThat(own).isEqualTo(new Answer.Taken("Ran “hermes gateway restart”."));
    assertThat(other).isInstanceOf(Answer.Refused.class);
  }

  @Test
  void fromAnotherContainerAFreshHeartbeatIsNoCrash() {
    Site site = through(CONTAINER);
    new WrittenHome(Instant.now(), 4_000_000).old().writeTo(machine.home());
    Report fresh = HermesHealth.of(site, Clock.system()).look();
    assertThat(fresh.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(restart(site, fresh.life())).isInstanceOf(Answer.Refused.class);

    new WrittenHome(Instant.now().minusSeconds(200), 4_000_000).old().writeTo(machine.home());
    assertThat(HermesHealth.of(site, Clock.system()).look().verdict()).isEqualTo(Verdict.CRASHED);
  }

  @Test
  void aGatewayThatIsOlderThanOurContainerAndBeatsOnRunsElsewhere() {
    Site site = through(CONTAINER);
    new WrittenHome(Instant.now().plusSeconds(70), 4_000_000)
        .old()
        .state("running", ",'start_time':1", 590)
        .writeTo(machine.home());

    HermesHealth health = HermesHealth.of(site, Clock.system());
    Report report = health.look();

    assertThat(report.verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(restart(site, report.life())).isInstanceOf(Answer.Refused.class);

    new WrittenHome(Instant.now().minusSeconds(200), 4_000_001).old().writeTo(machine.home());
    assertThat(health.look().verdict()).as("its successor, gone quiet").isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void aGatewayThatOnlyItsServerSeesIsNotJoinedByOneHere() {
    Records records = new WrittenHome().old().records();
    var sight = new Sight(WrittenHome.NOW, records, new Presence.Elsewhere(), Sight.Tick.NOT_ASKED);
    var status = new Status(Json.parse("{\"gateway_running\": true}"), WrittenHome.NOW);
    var facts =
        new Facts(
            sight, Optional.of(status), Optional.empty(), "hermes", List.of(), Optional.empty());

    Answer answer = restart(machine.site(machine.home()), new Classifier(facts).report().life());

    assertThat(answer).isInstanceOf(Answer.Refused.class);
  }

  private static Answer restart(Site site, Life life) {
    return new Operator(Optional.of(() -> site), new HermesControls(Optional.empty())).ask(life);
  }

  /** A machine on which each command runs behind these words. */
  private Site through(List<String> prefix) {
    Host here = machine.site(machine.home()).host();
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
    return new Site(inside, machine.home().toString());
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
