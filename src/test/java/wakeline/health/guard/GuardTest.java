package wakeline.health.guard;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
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
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.health.guard.GuardStatus.Phase;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.Reports;
import wakeline.health.supervisor.StubMachine;
import wakeline.health.supervisor.Supervision.External;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.loop.FakeLoop;

/** The driver in fake time, with real files and a stub of systemd. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
class GuardTest {
  private final FakeLoop loop = new FakeLoop();
  private final List<Guard> guards = new ArrayList<>();
  private final List<Action> audited = new ArrayList<>();
  private final AtomicInteger checks = new AtomicInteger();
  @TempDir private Path root;
  private StubMachine machine;
  private List<String> targets = List.of();
  private volatile HealthReport report = Reports.alive(HealthLevel.WEDGED, 7);
  private volatile boolean paused;
  private volatile Meanwhile afterCheck = () -> {};

  private interface Meanwhile {
    void run() throws IOException;

    default void call() {
      try {
        run();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @BeforeEach
  void setUp() throws IOException {
    machine = new StubMachine(root);
    machine.unit("user", "hermes-gateway.service");
  }

  @AfterEach
  void stopAll() {
    guards.forEach(guard -> guard.stop(() -> {}));
    loop.settle();
    assertThat(loop.pendingTasks()).isZero();
  }

  @Test
  void aHealthyGatewayIsPublishedAndLeavesNoAuditLog() throws IOException {
    report = Reports.alive(HealthLevel.RUNNING, 7);
    start("a");
    loop.advance(ofSeconds(59));
    assertThat(checks).hasValue(0);
    loop.advance(ofSeconds(1));

    JsonNode gateway = state().at("/targets/gateway");
    assertThat(gateway.path("ok").asBoolean()).isTrue();
    assertThat(gateway.path("at").asText()).isEqualTo(loop.wall().toString());
    assertThat(root.resolve("a/audit.jsonl")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theFirstCheckAfterAWakeWaitsAWholeInterval(boolean elapsedTimeCountsSleep) {
    Guard guard = start("a");
    loop.advance(ofSeconds(119));
    if (elapsedTimeCountsSleep) {
      loop.jumpBoth(ofHours(8));
    } else {
      loop.jumpWall(ofHours(8));
    }
    loop.advance(ofSeconds(59));
    assertThat(checks).hasValue(1);
    assertThat(guard.status().get().phase()).isEqualTo(Phase.WAITING);
    loop.advance(ofSeconds(2));
    assertThat(checks).hasValue(2);
  }

  @Test
  void aSleepInTheMiddleOfACheckDiscardsIt() {
    var cycles = new ArrayDeque<Runnable>();
    var guard =
        new Guard(
            loop,
            cycles::add,
            target(),
            root.resolve("a"),
            () -> false,
            it -> audited.add(it.action()));
    guards.add(guard);
    guard.start(GuardSettings.DEFAULT);
    loop.settle();
    cycles.remove().run();
    loop.advance(ofSeconds(65));
    loop.jumpWall(ofHours(8));
    loop.advance(ofSeconds(1));

    cycles.remove().run();
    loop.settle();

    assertThat(checks).hasValue(1);
    assertThat(audited).isEmpty();
  }

  @Test
  void theStateFileKeepsItsFieldsInTheirOrder() throws IOException {
    start("a");
    loop.advance(ofMinutes(1));

    assertThat(state().toString())
        .isEqualTo(
            """
            {"version":1,"interval_s":60.0,"targets":{"gateway":{"ok":false,"failures":1,\
            "problems":["It is wedged."],"at":"%s","finding":"down","strikes":1,\
            "escalated":false,"restarts":0,"last_restart":null,"gave_up":false}}}"""
                .formatted(loop.wall()));
  }

  @Test
  void countsAndCooldownSurviveItsOwnRestart() throws IOException {
    for (int minute = 1; minute <= 8; minute++) {
      Guard guard = start("a");
      loop.advance(ofMinutes(1));
      assertThat(machine.asked()).hasSize(minute < 3 ? 0 : minute < 8 ? 1 : 2);
      guard.stop(() -> {});
    }
    assertThat(audited).containsOnlyOnce(Action.ESCALATED).doesNotContain(Action.RESTART_SKIPPED);
    assertThat(start("a").status().get().audit().reversed())
        .map(AuditEntry::action)
        .isEqualTo(audited);
  }

  @Test
  void thatSomethingElseRanTheGatewaySurvivesItsOwnRestart() throws IOException {
    HealthReport running = Reports.alive(HealthLevel.RUNNING, 7);
    var runsv = new External("runsv runs the gateway.", "Ask it.", External.RestartBy.NONE);
    report = running.with(running.process().withExternalSupervisor(runsv));
    Guard first = start("a");
    loop.advance(ofMinutes(1));
    first.stop(() -> {});

    report = Reports.alive(HealthLevel.CRASHED, 7).with(ProcessInfo.UNKNOWN);
    start("a");
    loop.advance(ofMinutes(10));

    assertThat(machine.asked()).isEmpty();
    assertThat(state().at("/targets/gateway/finding").asText()).isEqualTo("blind");
    assertThat(state().at("/targets/gateway/problems").toString()).contains("runsv");

    report = Reports.alive(HealthLevel.WEDGED, 8);
    loop.advance(ofMinutes(3));
    assertThat(machine.asked()).as("a later gateway that nothing else runs").hasSize(1);
  }

  @Test
  void ofTwoGuardsOnlyOneRestarts() throws IOException {
    start("a");
    loop.advance(ofSeconds(20));
    start("b");
    loop.advance(ofMinutes(4));
    assertThat(machine.asked()).hasSize(1);
    assertThat(audited).containsOnlyOnce(Action.RESTART, Action.RESTART_SKIPPED);
  }

  @Test
  void aStopThatEndsTheFrozenProcessDuringTheCheckIsNotUndone() throws IOException {
    start("a");
    loop.advance(ofMinutes(2));
    afterCheck =
        () -> {
          machine.unit("user", "hermes-gateway.service", "ActiveState=inactive");
          report = Reports.ended(HealthLevel.CRASHED);
        };
    loop.advance(ofMinutes(1));
    assertThat(audited).containsOnly(Action.CHECK_FAILED);
    assertThat(state().at("/targets/gateway/finding").asText()).isEqualTo("stopped");
  }

  @Test
  void aStopAfterTheCheckIsLeftToSystemdToKeep() throws IOException {
    TargetChecker.GatewayCheck frozen = checker().checkGateway(GuardSettings.DEFAULT);
    machine.unit("user", "hermes-gateway.service", "ActiveState=deactivating", "MainPID=7");
    target().restarter().restartAsSupervised(frozen.home(), frozen.supervision(), frozen.process());
    assertThat(machine.asked()).containsExactly("user try-restart hermes-gateway.service");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs /proc")
  void aClosedPortIsDownOnlyIfThisVeryGatewayHasListenedOnIt() throws IOException {
    long us = ProcessHandle.current().pid();
    TargetChecker checker = checker();
    TargetChecker ofAnother = checker();
    GuardSettings settings;
    try (var listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
      settings =
          new GuardSettings(true, Map.of(), OptionalInt.of(listener.getLocalPort()), List.of());
      report = Reports.alive(HealthLevel.RUNNING, 7);
      assertThat(ofAnother.checkGateway(settings).result()).isEqualTo(CheckResult.OK);
      report = Reports.alive(HealthLevel.RUNNING, us);
      assertThat(checker.checkGateway(settings).result()).isEqualTo(CheckResult.OK);
    }

    assertThat(checker.checkGateway(settings).result().kind()).isEqualTo(CheckResult.Kind.DOWN);
    assertThat(checker().checkGateway(settings).result().kind())
        .as("a port that was never open")
        .isEqualTo(CheckResult.Kind.BLIND);
    report = Reports.alive(HealthLevel.DEGRADED, us);
    assertThat(checker.checkGateway(settings).result().kind())
        .as("a port that closes in a shutdown")
        .isEqualTo(CheckResult.Kind.BLIND);
    report = Reports.alive(HealthLevel.RUNNING, 7);
    assertThat(ofAnother.checkGateway(settings).result().kind())
        .as("another program's port")
        .isEqualTo(CheckResult.Kind.BLIND);
  }

  @Test
  void theUsersRestartFromAnotherComputerStartsTheCooldownUnlessItWasRefused() throws IOException {
    var user = target().restarter();
    Path denied = machine.write("denied", "");
    user.restart(report.process());
    assertThat(user.sinceLastRestart()).isEmpty();
    Files.delete(denied);
    user.restart(report.process());
    start("a");
    loop.advance(ofMinutes(4));
    assertThat(user.sinceLastRestart().orElseThrow().toMinutes()).isEqualTo(4);
    assertThat(audited).containsOnlyOnce(Action.RESTART_SKIPPED);
    assertThat(machine.asked()).hasSize(1);
  }

  @Test
  void aSecondGuardWaitsForTheFolder() {
    Guard first = start("a");
    Guard second = start("a");
    assertThat(second.status().get().error()).startsWith("Another guard is already at work");

    first.stop(() -> {});
    loop.advance(ofMinutes(2));
    assertThat(second.status().get().phase()).isEqualTo(Phase.WATCHING);
    assertThat(second.status().get().error()).isEmpty();
  }

  @Test
  void checksDoNotCountDuringTheUsersOwnRestart() throws IOException {
    paused = true;
    start("a");
    loop.advance(ofMinutes(3));
    assertThat(audited).isEmpty();
    assertThat(machine.asked()).isEmpty();
  }

  @Test
  void aRefusedRestartIsAuditedWithItsCause() throws IOException {
    machine.write("denied", "");
    Guard guard = start("a");
    loop.advance(ofMinutes(3));
    AuditEntry last = guard.status().get().audit().getFirst();
    assertThat(last.action()).isEqualTo(Action.RESTART_FAILED);
    assertThat(last.text()).endsWith("Access denied");
  }

  @Test
  void extraTargetsAreEscalatedAndNeverRestarted() throws IOException {
    report = Reports.alive(HealthLevel.RUNNING, 7);
    Path stale = machine.write("stale", "{\"pid\": " + ProcessHandle.current().pid() + "}");
    Files.setLastModifiedTime(stale, FileTime.from(loop.wall()));
    Path dead = machine.write("dead", "9999999\n");
    targets = List.of("stale=" + stale, "dead=" + dead, "gone=" + root.resolve("gone"));
    start("a");
    loop.advance(ofMinutes(1));
    assertThat(state().at("/targets/stale/ok").asBoolean()).isTrue();
    loop.advance(ofMinutes(6));

    assertThat(state().at("/targets/stale/problems/0").asText()).endsWith("touched 7 min ago.");
    assertThat(state().at("/targets/dead/problems/0").asText()).endsWith("which has ended.");
    assertThat(state().at("/targets/gone/failures").asInt()).isEqualTo(7);
    assertThat(audited).filteredOn(Action.ESCALATED::equals).hasSize(3);
    assertThat(machine.asked()).isEmpty();
  }

  @Test
  void filesOfFormat1AreReadAndACutLineIsSteppedOver() throws IOException {
    machine.write(
        "a/state.json",
        """
        {"version":1,"interval_s":60.0,"targets":{"gateway":{"ok":false,"failures":40,
         "problems":["Frozen."],"at":"2020-01-01T00:40:00Z","finding":"down","strikes":40,
         "escalated":true,"restarts":3,"last_restart":"2020-01-01T00:13:00Z","gave_up":true}}}
        """);
    Path log =
        machine.write(
            "a/audit.jsonl",
            """
            {"version":1,"at":"2020-01-01T00:18:00Z","target":"gateway","action":"gave-up",\
            "failures":18,"text":"3 restarts did not help."}
            """);
    Files.writeString(log, "{\"version\":1,\"at\":\"20", APPEND);
    Guard guard = start("a");
    loop.advance(ofMinutes(1));
    guard.stop(() -> {});

    assertThat(machine.asked()).isEmpty();
    assertThat(start("a").status().get().audit())
        .map(AuditEntry::title)
        .containsExactly(
            "41 checks of the gateway service have failed in a row",
            "Check 41 of the gateway service failed",
            "The guard has given up restarting the gateway service");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "[]",
        "{\"version\":1,\"targets\":{\"gateway\":5}}",
        "{\"version\":1,\"targets\":{\"gateway\":{}}}"
      })
  void aDamagedStateIsSetAside(String damaged) throws IOException {
    machine.write("a/state.json", damaged);
    assertThat(start("a").status().get().error()).startsWith("The state file was damaged");
    assertThat(root.resolve("a/state.damaged.json")).hasContent(damaged);
  }

  @Test
  void aNewerStateIsLeftAlone() throws IOException {
    Path file = machine.write("a/state.json", "{\"version\":2}");
    Guard guard = start("a");
    loop.advance(ofMinutes(5));
    assertThat(guard.status().get().error()).contains("newer Wakeline");
    assertThat(file).hasContent("{\"version\":2}");
  }

  @Test
  void itCarriesOnFromMemoryWhenItCannotWrite() throws IOException {
    Guard guard = start("a");
    Files.createDirectory(root.resolve("a/state.draft"));
    loop.advance(ofMinutes(4));
    assertThat(guard.status().get().error()).startsWith("The guard cannot write its state");
    assertThat(machine.asked()).hasSize(1);
  }

  @Test
  void aFullLogIsSetAside() throws IOException {
    machine.write("a/audit.jsonl", "\n".repeat(GuardFolder.MAX_LOG_BYTES + 1));
    start("a");
    loop.advance(ofMinutes(1));
    assertThat(Files.readAllLines(root.resolve("a/audit.jsonl"))).hasSize(1);
    assertThat(root.resolve("a/audit.1.jsonl")).hasSize(GuardFolder.MAX_LOG_BYTES + 1);
  }

  private GuardTarget target() {
    HealthSource health =
        () -> {
          checks.incrementAndGet();
          HealthReport seen = report;
          afterCheck.call();
          return seen;
        };
    var restarter =
        new GatewayRestarter(
            machine.home(machine.home()), new HermesRestartSupport(Optional.empty()), loop);
    return new GuardTarget(_ -> health, restarter, List.of());
  }

  private TargetChecker checker() {
    return new TargetChecker(target(), loop);
  }

  private Guard start(String folder) {
    var guard =
        new Guard(
            loop,
            loop,
            target(),
            root.resolve(folder),
            () -> paused,
            it -> audited.add(it.action()));
    guards.add(guard);
    guard.start(
        new GuardSettings(true, Map.of(), OptionalInt.empty(), ExtraTarget.parseAll(targets)));
    loop.settle();
    return guard;
  }

  private JsonNode state() throws IOException {
    return new ObjectMapper().readTree(root.resolve("a/state.json").toFile());
  }
}
