package wakeline.hermes.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.net.route.Route;

@ParameterizedClass(name = "by the shell: {0}")
@ValueSource(booleans = {false, true})
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
class ServingHomeTest {
  private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
  private static final String BOTH = ", \"served_profiles\": [\"default\", \"ledger\"]";

  private final Host host;
  private Path root;
  private Path ledger;

  ServingHomeTest(boolean byShell) {
    var here = new LocalHost(System.getenv());
    host = byShell ? new OtherMachine(here) : here;
  }

  private record OtherMachine(LocalHost here) implements Host {
    @Override
    public ProcessBuilder command(List<String> argv) {
      return here.command(argv);
    }

    @Override
    public Route loopback(int port) {
      return here.loopback(port);
    }
  }

  @BeforeEach
  void makeProfile(@TempDir Path folder) throws IOException {
    root = folder.toRealPath().resolve("my hermes");
    ledger = Files.createDirectories(root.resolve("profiles/ledger"));
  }

  @Test
  void withNoGatewayOnRecordEachProfileKeepsItsOwnHome() throws IOException {
    assertThat(find(root)).isEqualTo(home(root, "default", "default", true));
    assertThat(find(ledger)).isEqualTo(home(ledger, "ledger", "ledger", true));
    assertThat(find(root.resolve("gone")).home().directory()).isEqualTo(root + "/gone");
  }

  @Test
  void theRootsGatewayServesAProfileHoweverItsFolderIsSpelt() throws IOException {
    write(root, "running", 0, BOTH);
    Path link = Files.createSymbolicLink(root.resolveSibling("books"), ledger);

    for (String spelling : List.of("" + ledger, ledger + "/", ledger + "/.", "" + link)) {
      assertThat(ServingHome.find(new GatewayHome(host, spelling)))
          .as(spelling)
          .isEqualTo(home(root, "default", "ledger", true));
    }
  }

  @Test
  void aGatewayThatWasStartedFromAProfileServesTheRoot() throws IOException {
    write(root, "running", 3600, "");
    write(ledger, "running", 0, BOTH);

    assertThat(find(root)).isEqualTo(home(ledger, "ledger", "default", true));
  }

  @Test
  void aProfilesOwnGatewayCountsEvenAfterACrash() throws IOException {
    write(root, "running", 0, "");
    write(ledger, "running", 3600, "");

    assertThat(find(ledger)).isEqualTo(home(ledger, "ledger", "ledger", true));
  }

  @Test
  void theGatewayThatRanLastCounts() throws IOException {
    write(root, "running", 0, BOTH);
    write(ledger, "stopped", 20, "");
    assertThat(find(ledger).gateway().owner()).isEqualTo("default");

    write(root, "stopped", 40, BOTH);
    assertThat(find(ledger).gateway().owner()).isEqualTo("ledger");
  }

  @Test
  void ofTwoGatewaysAtWorkTheProfilesOwnCounts() throws IOException {
    write(root, "running", 0, BOTH);
    write(ledger, "running", 25, "");

    assertThat(find(ledger).gateway().owner()).isEqualTo("ledger");
  }

  @Test
  void theActiveProfileStandsInOnlyForARootThatNeverHadAGateway() throws IOException {
    Files.writeString(root.resolve("active_profile"), "\uFEFFledger\r\n");
    write(ledger, "running", 0, "");
    assertThat(find(root).gateway().owner()).isEqualTo("ledger");

    write(root, "running", 3600, "");
    assertThat(find(root).gateway().owner()).isEqualTo("default");
  }

  @Test
  void aProfileThatIsNewerThanTheOnlyGatewayIsNotServedYet() throws IOException {
    write(root, "running", 0, ", \"served_profiles\": []");
    assertThat(find(ledger)).isEqualTo(home(root, "default", "ledger", false));

    write(root, "running", 0, "");
    assertThat(find(ledger)).isEqualTo(home(ledger, "ledger", "ledger", true));
  }

  private ServingHome find(Path folder) throws IOException {
    return ServingHome.find(new GatewayHome(host, folder.toString()));
  }

  private ServingHome home(Path folder, String owner, String profile, boolean served) {
    return new ServingHome(
        new GatewayHome(host, folder.toString()),
        new ServingGateway(folder.toString(), owner, profile, served, ""));
  }

  /** The state is a day older than the heartbeat, as that of an idle gateway is. */
  private static void write(Path home, String word, int secondsAgo, String more)
      throws IOException {
    Instant beat = NOW.minusSeconds(secondsAgo);
    Files.writeString(
        home.resolve("gateway_state.json"),
        "{\"gateway_state\": \"%s\", \"updated_at\": \"%s\"%s}"
            .formatted(word, beat.minusSeconds(86_400), more));
    Files.writeString(
        Files.createDirectories(home.resolve("state")).resolve("gateway.heartbeat"),
        "{\"updated_at\": \"%s\"}".formatted(beat));
  }
}
