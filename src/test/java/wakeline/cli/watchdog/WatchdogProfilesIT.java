package wakeline.cli.watchdog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.hermes.config.ConfigBackups;
import wakeline.hermes.config.ConfigStore;
import wakeline.hermes.config.HermesSettingsEditor;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.config.TestEditors;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;

/** The command against a real Hermes that has a second profile and a managed layer. */
class WatchdogProfilesIT {

  /** Linux keeps the first 15 characters of the name that Python 3.14 gives a thread. */
  private static final String WATCHDOG_THREAD = "gateway-loop-li";

  private static RealHermes hermes;
  private static Path root;
  private static Path ledger;
  private static Path managed;
  private static String original;

  @BeforeAll
  static void launch() throws Exception {
    hermes = RealHermes.launch();
    root = hermes.home().resolve("config.yaml");
    original = Files.readString(root);
    ledger =
        Files.createDirectories(hermes.home().resolve("profiles/ledger")).resolve("config.yaml");
    managed = Files.createDirectory(hermes.home().resolve("managed")).resolve("config.yaml");
    Files.writeString(
        hermes.home().resolve(".env"), "HERMES_MANAGED_DIR=" + managed.getParent() + "\n");
    hermes.kill();
    hermes.start();
  }

  @AfterAll
  static void stop() {
    if (hermes != null) {
      hermes.close();
    }
  }

  @BeforeEach
  void startFromCleanFiles() throws IOException {
    Files.writeString(root, original);
    Files.writeString(ledger, original);
    Files.writeString(
        hermes.home().resolve(".env"), "HERMES_MANAGED_DIR=" + managed.getParent() + "\n");
    Files.deleteIfExists(managed);
    Files.deleteIfExists(hermes.home().resolve("gateway.json"));
  }

  private static String withAgentKey(String line) {
    return original.replace("\nagent:\n", "\nagent:\n  " + line + "\n");
  }

  private static WatchdogRun byUrl(String arguments) {
    return WatchdogRun.of(hermes.token(), arguments + " --url " + hermes.url());
  }

  @Test
  void aSaveByUrlChangesOnlyItsValueAndReachesAHardLink() throws IOException {
    String mine = "# Zoë's\nurl:   \"a\\/b\"\n" + withAgentKey("gateway_timeout: 60 # mine");
    Files.writeString(root, mine);
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createLink(hermes.home().resolve("mounted"), root);

    WatchdogRun set = byUrl("set gateway_timeout 90");

    assertThat(Files.readString(link))
        .as(set.err())
        .isEqualTo(mine.replace("60 # mine", "90 # mine"));
    assertThat(Files.isSameFile(link, root)).isTrue();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
        .isEqualTo("rw-------");
  }

  @Test
  void aSaveByUrlKeepsWindowsLineEndsIfHermesShowsThem() throws IOException {
    String mine = "\uFEFF" + withAgentKey("gateway_timeout: 60").replace("\n", "\r\n");
    Files.writeString(root, mine);
    var rest =
        new HermesRest(
            GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
    boolean shown = new ServerFiles(rest).text(root.toString()).isPresent();

    byUrl("set gateway_timeout 90");

    String saved = mine.replace("gateway_timeout: 60", "gateway_timeout: 90");
    assertThat(Files.readString(root)).isEqualTo(shown ? saved : ConfigStore.asServed(saved));
  }

  @Test
  void theManagedLayerIsShownByUrlAndAtHome() throws IOException {
    Files.writeString(root, withAgentKey("gateway_timeout: 60"));
    Files.writeString(managed, "agent: {gateway_timeout: 500}\n");

    assertThat(byUrl("get gateway_timeout").out()).isEqualTo("500");
    assertThat(WatchdogRun.of("", "get gateway_timeout --home " + hermes.home()).out())
        .isEqualTo("500");
    assertThat(byUrl("set gateway_timeout 90").exit()).isEqualTo(1);
  }

  @Test
  void theLegacyFileAndTheEnvFileAreSeenByUrl() throws IOException {
    Files.writeString(hermes.home().resolve("gateway.json"), "{\"systemd_watchdog_seconds\": 45}");
    Files.writeString(hermes.home().resolve(".env"), "HERMES_AGENT_TIMEOUT=5\n");

    assertThat(byUrl("get systemd_watchdog_seconds").out()).isEqualTo("45");
    WatchdogRun get = byUrl("get gateway_timeout");
    assertThat(get.out()).isEmpty();
    assertThat(get.err()).contains("HERMES_AGENT_TIMEOUT");
  }

  /**
   * Which installs load a tab depends on their Python, so the gateway's own loader is the judge.
   */
  @Test
  void aValueIsShownOnlyIfTheGatewaysLoaderReadsTheFile() throws IOException {
    var inside = new RealGateway(hermes).gatewayHome().host();
    String load =
        "from gateway.config import load_gateway_config as load; print(load().systemd_watchdog_seconds)";
    for (String oddity : List.of("a: 1\t# why\n", "a: 1\na: 2\n", "a: [1,\t2]\n", "a: \"\\/\"\n")) {
      Files.writeString(root, original + oddity + "gateway:\n  systemd_watchdog_seconds: 45\n");
      String loaded =
          inside
              .run(List.of("python", "-c", load), new byte[0], Duration.ofMinutes(3))
              .text()
              .strip();

      assertThat(loaded).isIn("0", "45");
      assertThat(byUrl("get systemd_watchdog_seconds").out())
          .as(oddity)
          .isEqualTo(loaded.equals("45") ? "45" : "");
    }
  }

  @Test
  void aProfilesSettingsGoToTheFilesThatItsSharedGatewayReads() throws IOException {
    assumeTrue(
        !byUrl("get loop_watchdog").err().contains("too old"), "this Hermes has no loop watchdog");
    var endpoint =
        new HermesEndpoint(
            GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
    var rest = new HermesRest(() -> endpoint, "ledger");
    SettingsEditor editor =
        new HermesSettingsEditor(
            new RestConfigStore(rest),
            Optional.empty(),
            new HermesOverridesReader(rest),
            new ConfigBackups(hermes.home().resolveSibling("copies")));
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      String rootBefore = Files.readString(root);
      Settings seen = editor.read();
      SaveResult result =
          editor.save(
              Stream.of("loop_watchdog_max_strikes", "timeout_s", "ws_ping_interval")
                  .map(key -> seen.of(HermesCatalogue.CATALOGUE.find(key).orElseThrow()))
                  .map(state -> SettingChange.set(state, new SettingValue.Amount(70)))
                  .toList());
      assertThat(root)
          .content()
          .contains("max_strikes: 70", "ws_ping_interval: 70")
          .doesNotContain("timeout_s");
      assertThat(ledger)
          .content()
          .contains("timeout_s: 70")
          .doesNotContain("max_strikes", "ws_ping");
      editor.undo(result.receipt().orElseThrow());
      assertThat(root).hasContent(rootBefore);
      assertThat(ledger).hasContent(original);

      assertThat(threadsOf(gateway)).contains(WATCHDOG_THREAD);
      WatchdogRun.of("", "set loop_watchdog off --home " + ledger.getParent());
      gateway.stop();
      gateway.start();
      assertThat(threadsOf(gateway)).isNotEmpty().doesNotContain(WATCHDOG_THREAD);
    }
  }

  @Test
  void aVariableThatOnlyTheRunningGatewayHasIsShown() throws IOException {
    var gateway = new RealGateway(hermes);
    Process started =
        gateway
            .gatewayHome()
            .host()
            .command(List.of("sh", "-c", "HERMES_AGENT_TIMEOUT=77 hermes gateway run; exit $?"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    try (gateway) {
      await().atMost(Duration.ofMinutes(3)).until(() -> gateway.pid() > 0);
      Settings seen = TestEditors.of(gateway.gatewayHome()).read();
      assertThat(
              seen.of(HermesCatalogue.CATALOGUE.find("gateway_timeout").orElseThrow()).effective())
          .hasToString("77");
    } finally {
      started.destroyForcibly();
    }
  }

  private static String threadsOf(RealGateway gateway) throws IOException {
    List<String> command = List.of("sh", "-c", "cat /proc/$0/task/*/comm", "" + gateway.pid());
    return gateway.gatewayHome().host().run(command, new byte[0], Duration.ofMinutes(1)).text();
  }
}
