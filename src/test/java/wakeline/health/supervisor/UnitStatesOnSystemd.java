package wakeline.health.supervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.ProcessInfo;
import wakeline.health.checkup.CheckUp;
import wakeline.health.checkup.CheckUpItem;
import wakeline.health.supervisor.Supervision.State;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.hermes.home.HermesService;
import wakeline.host.GatewayHome;
import wakeline.rig.RealSystemd;

/**
 * Reads units of a real systemd, in both scopes. It needs root, so its name keeps it out of builds.
 */
@ParameterizedClass
@ValueSource(strings = {"user", "system"})
class UnitStatesOnSystemd {
  private static final AtomicInteger UNITS = new AtomicInteger();

  /** Like an older Hermes, it exits with 1 when it is asked to stop. */
  private static final String GATEWAY =
      """
      trap 'exit 1' TERM
      until [ -e "$HERMES_HOME/exit" ]; do sleep 0.1; done
      exit "$(cat "$HERMES_HOME/exit")"
      """;

  private static RealSystemd machine;

  private final String scope;
  private String unit;
  private Path home;
  private ServiceManager supervisor;

  UnitStatesOnSystemd(String scope) {
    this.scope = scope;
  }

  @BeforeAll
  static void boot() throws IOException {
    machine = new RealSystemd();
    Files.writeString(machine.home().resolve("fake.sh"), GATEWAY);
    Files.writeString(machine.home().resolve("sudo"), "#!/bin/sh\nexec \"$@\"\n");
    machine.sh("chmod +x ~/sudo");
  }

  @AfterAll
  static void halt() throws IOException {
    machine.close();
  }

  @BeforeEach
  void makeAHome() throws IOException {
    int number = UNITS.incrementAndGet();
    unit = "hermes-gateway-" + number + ".service";
    home = Files.createDirectory(machine.home().resolve("it's home " + number));
    supervisor = new ServiceManager(new GatewayHome(machine, home.toString()), HermesService.NAMES);
  }

  @Test
  void runningThenStoppedWithExit1() throws IOException {
    start("Restart=always");
    SystemService running = reaches(State.RUNNING);
    assertThat(running.pid()).hasValue(Long.parseLong(ctl("show --value -p MainPID")));
    assertThat(running.since().orElseThrow())
        .isBetween(Instant.now().minusSeconds(600), Instant.now());

    ctl("stop");
    assertThat(ctl("show --value -p ActiveState")).isEqualTo("failed");
    SystemService stopped = reaches(State.STOPPED);
    assertThat(stopped.exitStatus()).hasValue(1);
    assertThat(stopped.journal()).anyMatch(line -> line.text().startsWith("Stopping"));
  }

  @Test
  void neverStarted() throws IOException {
    install("Restart=always");
    assertThat(reaches(State.STOPPED).exitStatus()).isEmpty();
  }

  @Test
  void failedAfterAnEarlierStop() throws IOException {
    start("Restart=no");
    ctl("restart");
    exit(1);
    assertThat(reaches(State.FAILED).exitStatus()).hasValue(1);
  }

  @Test
  void killed() throws IOException {
    start("Restart=no");
    ctl("kill -s KILL");
    assertThat(reaches(State.FAILED).signal()).hasValue(9);
  }

  @Test
  void exit75PendingThenStopped() throws IOException {
    start("RestartForceExitStatus=75", "RestartSec=1h 30min");
    exit(75);
    SystemService pending = reaches(State.RESTART_PENDING);
    assertThat(pending.exitStatus()).hasValue(75);
    assertThat(pending.policy().delay()).isEqualTo(Duration.ofMinutes(90));

    ctl("stop");
    reaches(State.STOPPED);
  }

  @Test
  void exit75ThatNobodyCatches() throws IOException {
    start("Restart=on-failure", "SuccessExitStatus=75");
    ctl("enable");
    exit(75);
    assertThat(reaches(State.FAILED).exitStatus()).hasValue(75);
  }

  @Test
  void exit78() throws IOException {
    start("Restart=always", "RestartPreventExitStatus=78");
    exit(78);
    assertThat(reaches(State.MISCONFIGURED).policy().after78()).isFalse();
  }

  @Test
  void startLimitWhichARestartGetsPast() throws IOException {
    start("Restart=always", "StartLimitInterval=1h", "StartLimitBurst=3");
    exit(75);
    SystemService spent = reaches(State.GAVE_UP);
    assertThat(spent.policy().startLimit())
        .hasValue(new RestartPolicy.StartLimit(3, Duration.ofHours(1)));

    Files.delete(home.resolve("exit"));
    ServiceRestarter.restart(machine, spent);
    reaches(State.RUNNING);
  }

  @Test
  void aStopThatCameAfterTheCheckIsNotUndone() throws IOException {
    start("Restart=always");
    SystemService running = reaches(State.RUNNING);
    ctl("stop");
    ServiceRestarter.restart(machine, running);
    assertThat(ctl("show --value -p Job -p MainPID")).isEqualTo("0");
  }

  @Test
  void onlyTheUnitOfThisHomeIsFound() throws IOException {
    start("Restart=always");
    Path link = Files.createSymbolicLink(home.resolveSibling(unit + ".link"), home);
    assertThat(findAt(link)).isInstanceOf(SystemService.class);
    assertThat(findAt(machine.home())).isInstanceOf(Supervision.None.class);

    Path other = Files.createDirectory(home.resolve("other"));
    Files.writeString(home.resolveSibling(unit + ".env"), "HERMES_HOME=\"" + other + "\"\n");
    install("EnvironmentFile=" + home.resolveSibling(unit + ".env"));
    assertThat(supervisor.find()).isInstanceOf(Supervision.None.class);
    assertThat(findAt(other)).isInstanceOf(SystemService.class);
  }

  @Test
  void aUnitOfAnyNameIsFoundByItsCommand() throws IOException {
    unit = "agent-" + UNITS.get() + ".service";
    Files.writeString(machine.home().resolve("hermes"), "#!/bin/sh\n" + GATEWAY);
    machine.sh("chmod +x ~/hermes");
    start("ExecStart=", "ExecStart=" + machine.home() + "/hermes gateway run");
    assertThat(reaches(State.RUNNING).service().name()).isEqualTo(unit);
  }

  @Test
  void theWatchdogOfAUnitThatHasNotRunIsRead() throws IOException {
    install("WatchdogSec=120");
    assertThat(reaches(State.STOPPED).policy().watchdog()).hasValue(Duration.ofMinutes(2));
  }

  @Test
  void eachFixOfTheCheckUpRemovesItsWeakSpot() throws IOException {
    start("WatchdogSec=1h", "StartLimitInterval=1h");
    for (int round = 0; round < 6 && !weakSpots().isEmpty(); round++) {
      machine.sh("PATH=$HOME:$PATH\n" + weakSpots().getFirst().fix());
    }
    assertThat(weakSpots()).isEmpty();
  }

  private List<CheckUpItem> weakSpots() {
    List<CheckUpItem> items =
        CheckUp.of(supervisor.find(), ProcessInfo.UNKNOWN, HermesService.supervisorSupport("", ""));
    assertThat(items).hasSize(6);
    return items.stream().filter(item -> item.grade() != CheckUpItem.Grade.GOOD).toList();
  }

  private Supervision findAt(Path folder) {
    return new ServiceManager(new GatewayHome(machine, folder.toString()), HermesService.NAMES)
        .find();
  }

  private SystemService reaches(State state) {
    return (SystemService)
        await()
            .atMost(Duration.ofSeconds(30))
            .until(
                supervisor::find,
                it -> it instanceof SystemService found && found.state() == state);
  }

  private void start(String... settings) throws IOException {
    install(settings);
    ctl("start");
  }

  private void install(String... settings) throws IOException {
    Path draft = home.resolveSibling(unit);
    Files.writeString(
        draft,
        """
        [Service]
        ExecStart=/bin/sh %s/fake.sh gateway run
        Environment=TOKEN=secret "HERMES_HOME=%s" OTHER=1
        %s
        [Install]
        WantedBy=default.target
        """
            .formatted(machine.home(), home, String.join("\n", settings)));
    String folder = scope.equals("user") ? "~/.config/systemd/user" : "/etc/systemd/system";
    machine.sh("mv %s %s; systemctl --%s daemon-reload".formatted(draft, folder, scope));
  }

  private void exit(int status) throws IOException {
    Files.move(Files.writeString(home.resolve("draft"), "" + status), home.resolve("exit"));
  }

  private String ctl(String verb) throws IOException {
    return machine.sh("systemctl --%s %s %s".formatted(scope, verb, unit));
  }
}
