package wakeline.cli.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.HealthLevel;
import wakeline.health.HealthSource;
import wakeline.hermes.health.HermesHealth;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.CommandResult;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.SshHost;
import wakeline.io.Json;
import wakeline.loop.Clock;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.Sshd;

/** A real {@code hermes gateway run}, seen through its files, over SSH and through REST alone. */
@ExtendWith(RealHermesExtension.class)
class RealGatewayHealthIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Pattern TIME = Pattern.compile("\\d{4}-[\\d-]+T[\\d:.]+\\+00:00");

  private RealHermes server;
  private RealGateway gateway;

  @BeforeEach
  void start(RealHermes shared) throws IOException {
    server = shared;
    gateway = new RealGateway(server);
    gateway.start();
  }

  @AfterEach
  void stop() throws IOException {
    if (gateway != null) {
      gateway.close();
    }
  }

  @Test
  void everyWayInTellsRunningFromFrozenFromKilledFromStopped() throws IOException {
    try (var sshd = Sshd.start()) {
      var gatewayHome = new GatewayHome(new SshHost(sshd.target()), server.home().toString());
      HermesHealth overSsh = HermesHealth.of(gatewayHome, Clock.system());
      List<HermesHealth> remote = List.of(overSsh, byRest());
      expect("0 running", HealthLevel.RUNNING, remote);
      assertThat(HealthRun.of(server.token(), "--json", "--url", "" + server.url()).result())
          .isEqualTo("0 running");

      gateway.freeze();
      await().atMost(TIMEOUT).until(() -> atHome().exit() != 0);
      expect("2 wedged", HealthLevel.WEDGED, List.of(overSsh));
      ageTheHeartbeat();
      expect("2 wedged", HealthLevel.WEDGED, List.of(byRest()));

      gateway.kill();
      expect("2 crashed", HealthLevel.CRASHED, remote);

      gateway.start();
      gateway.stop();
      expect("1 stopped", HealthLevel.STOPPED, remote);

      for (HermesHealth source : remote) {
        assertThat(source.check().events())
            .extracting(HealthEvent::kind)
            .containsExactly(Kind.BOOT, Kind.CRASH, Kind.BOOT, Kind.STOP);
        assertThat(source.tail("gateway", "starting hermes GATEWAY")).hasSizeGreaterThan(1);
      }
    }
  }

  @Test
  void filesThatCannotBeReadAreUnknownAndASignalledStopIsStillAStop() throws IOException {
    gateway.signal("TERM");
    assertThat(gateway.awaitExit()).isEqualTo(1);
    expect("1 stopped", HealthLevel.STOPPED, List.of(byRest()));

    Path state = server.home().resolve("state");
    var permissions = Files.getPosixFilePermissions(state);
    Files.setPosixFilePermissions(state, Set.of());
    try {
      Host user = withoutPrivileges();
      ComponentStatus byShell =
          loop(HermesHealth.of(new GatewayHome(user, "" + server.home()), Clock.system()));
      assertThat(byShell.level()).isEqualTo(HealthLevel.UNKNOWN);
      assertThat(byShell.summary()).endsWith("permission was denied.");

      String java = ProcessHandle.current().info().command().orElseThrow();
      var command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
      command.addAll(List.of("wakeline.app.Main", "health", "--home", "" + server.home()));
      CommandResult result = user.run(command, new byte[0], TIMEOUT);
      assertThat(result.status()).isEqualTo(3);
      assertThat(result.text()).startsWith("unknown: " + byShell.summary());
    } finally {
      Files.setPosixFilePermissions(state, permissions);
    }
  }

  private void expect(String result, HealthLevel level, List<HermesHealth> others) {
    HealthRun run = atHome();
    assertThat(run.result()).as(run.out()).isEqualTo(result);
    for (HermesHealth source : others) {
      ComponentStatus row = loop(source);
      assertThat(row.level()).as(row.toString()).isEqualTo(level);
    }
  }

  private HealthRun atHome() {
    return HealthRun.of("", "--json", "--home", server.home().toString());
  }

  private HermesHealth byRest() {
    var rest =
        new HermesRest(GatewayAddress.parse("" + server.url()), new SessionToken(server.token()));
    var way = new HermesHealth.Server(rest, () -> true, Optional.empty());
    return new HermesHealth(Optional.empty(), Optional.of(way), Clock.system());
  }

  /** REST cannot see a process's state, and must wait for the heartbeat to go stale. */
  private void ageTheHeartbeat() throws IOException {
    for (String name :
        List.of("state/gateway.heartbeat", "gateway_state.json", "logs/gateway-exit-diag.log")) {
      Path file = server.home().resolve(name);
      Files.writeString(
          file,
          TIME.matcher(Files.readString(file))
              .replaceAll(it -> "" + Instant.parse(it.group()).minusSeconds(100)));
    }
    // From 0.22 the start is also on record here, and a gateway cannot start after its heartbeat.
    Path lifecycle = server.home().resolve("state/gateway.lifecycle.json");
    if (Files.exists(lifecycle)) {
      var json = (ObjectNode) Json.parse(Files.readAllBytes(lifecycle));
      json.put("start_time", json.path("start_time").asDouble() - 100);
      Files.writeString(lifecycle, json.toString());
    }
  }

  private static ComponentStatus loop(HealthSource source) {
    return source.check().status(Component.GATEWAY_LOOP);
  }

  /** Root reads every file, until it gives up its capabilities. */
  private static Host withoutPrivileges() {
    var here = new LocalHost(System.getenv());
    List<String> prefix =
        System.getProperty("user.name").equals("root")
            ? List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all")
            : List.of();
    return new Host() {
      @Override
      public ProcessBuilder command(List<String> argv) {
        return here.command(Stream.concat(prefix.stream(), argv.stream()).toList());
      }

      @Override
      public Route loopback(int port) {
        return here.loopback(port);
      }
    };
  }
}
