package wakeline.cli.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.TestFolders;

/** With {@code --home}: which file counts, what overrides it, and whether Hermes can load it. */
class WatchdogInForceTest {
  private static final String STRIKES = "gateway:\n  loop_watchdog_max_strikes: 5\n";
  private static final String SHARED_GATEWAY =
      "{\"code_version\":\"0.22.2\",\"served_profiles\":[\"default\",\"ledger\"]}";

  private @TempDir Path root;

  private WatchdogRun run(String home, String arguments) {
    return WatchdogRun.of(
        Map.of("HERMES_MANAGED_DIR", root.resolve("managed").toString()),
        arguments + " --home " + root.resolve(home));
  }

  private Path write(String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @ParameterizedTest
  @CsvSource({
    "loop_watchdog_max_strikes, config.yaml",
    "startup_watchdog_timeout_seconds, config.yaml",
    "systemd_watchdog_seconds, config.yaml",
    "gateway_timeout, config.yaml",
    "session_stall_timeout, config.yaml",
    "ws_orphan_reap_grace_s, config.yaml",
    "timeout_s, profiles/ledger/config.yaml"
  })
  void aKeyGoesToTheFileOfTheProcessThatReadsIt(String key, String expected) throws IOException {
    write("gateway_state.json", SHARED_GATEWAY);
    List<Path> files = List.of(write("config.yaml", ""), write("profiles/ledger/config.yaml", ""));
    TestFolders.link(root.resolve("link"), root.resolve("profiles/ledger"));

    assertThat(run("link", "set " + key + " 77").exit()).isZero();

    assertThat(files)
        .filteredOn(it -> it.toFile().length() > 0)
        .containsExactly(root.resolve(expected));
    assertThat(run("profiles/ledger", "get " + key).out()).isEqualTo("77");
  }

  @Test
  void aKeyInTheProfilesFileThatTheSharedGatewayIgnoresIsNotShown() throws IOException {
    write("gateway_state.json", SHARED_GATEWAY);
    write("profiles/ledger/config.yaml", STRIKES);

    WatchdogRun get = run("profiles/ledger", "get loop_watchdog_max_strikes");
    assertThat(get.out()).isEqualTo("3");
    assertThat(get.err()).contains(root.resolve("config.yaml").toString());
  }

  @Test
  void aProfileWithAGatewayOfItsOwnKeepsItsKeys() throws IOException {
    write("profiles/ledger/gateway_state.json", "{\"pid\":0}");
    write("profiles/ledger/config.yaml", "agent: {gateway_timeout: 60}\n");
    write("active_profile", "ledger\n");

    assertThat(run("profiles/ledger", "get gateway_timeout").out()).isEqualTo("60");
    assertThat(run("", "get gateway_timeout").out()).isEqualTo("60");
  }

  @Test
  void beforeAnyGatewayHasRunTheRootCountsUnlessTheProfileIsStandalone() throws IOException {
    write("config.yaml", STRIKES);
    write("profiles/ledger/config.yaml", "");
    write("profiles/alone/config.yaml", "gateway: {standalone: true}\n");

    assertThat(run("profiles/ledger", "get loop_watchdog_max_strikes").out()).isEqualTo("5");
    assertThat(run("profiles/alone", "get loop_watchdog_max_strikes").out()).isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          managed/config.yaml | gateway: {loop_watchdog_max_strikes: 9}            | loop_watchdog_max_strikes        | 9     | 1
          managed/config.yaml | loop_watchdog_max_strikes: 9                       | loop_watchdog_max_strikes        | 9     | 1
          managed/.env        | HERMES_STARTUP_WATCHDOG_TIMEOUT_S=45               | startup_watchdog_timeout_seconds | 45    | 1
          .env                | export HERMES_STARTUP_WATCHDOG="Off" # for now     | startup_watchdog                 | false | 1
          .env                | HERMES_TUI_WS_ORPHAN_REAP_GRACE_S = 0 # never      | ws_orphan_reap_grace_s           | 0     | 1
          .env                | HERMES_AGENT_TIMEOUT='90'                          | gateway_timeout                  | 90    | 0
          config.yaml         | HERMES_AGENT_TIMEOUT: 90                           | gateway_timeout                  | 90    | 0
          gateway.json        | {"loop_watchdog_max_strikes": 9}                   | loop_watchdog_max_strikes        | 9     | 0
          gateway.json        | {"gateway": {"systemd_watchdog_seconds": 90}}      | systemd_watchdog_seconds         | 90    | 0
          """)
  void aValueFromOutsideTheFileIsShownAndASaveThatItOverridesFails(
      String file, String text, String key, String inForce, int exitOfSave) throws IOException {
    write(file, text + "\r\n");
    WatchdogRun get = run("", "get " + key);
    assertThat(get.out()).isEqualTo(inForce);
    assertThat(get.err()).contains(Path.of(file).toString());

    String wanted = inForce.equals("false") ? "true" : "60";
    assertThat(run("", "set " + key + " " + wanted).exit()).isEqualTo(exitOfSave);
    assertThat(run("", "get " + key).out()).isEqualTo(exitOfSave == 0 ? wanted : inForce);
  }

  @Test
  void aVariableIsTakenFromTheEnvFileOrElseIsUnknown() throws IOException {
    write("config.yaml", STRIKES.replace("5", "${STRIKES}"));
    WatchdogRun get = run("", "get loop_watchdog_max_strikes");
    assertThat(get.out()).isEmpty();
    assertThat(get.exit()).isEqualTo(1);
    assertThat(run("", "list").out()).containsPattern("max_strikes +unknown");

    write(".env", "SECRET=hunter2\nSTRIKES=8\n");
    assertThat(run("", "get loop_watchdog_max_strikes").out()).isEqualTo("8");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs /proc")
  void theRunningGatewaysEnvironmentAndAgeAreSeen() throws IOException {
    assertThat(run("", "get startup_watchdog").err())
        .contains("cannot see", "HERMES_STARTUP_WATCHDOG");
    var command = new ProcessBuilder("sh", "-c", "read -r line", "gateway");
    command.environment().put("HERMES_STARTUP_WATCHDOG", "0");
    Process gateway = command.start();
    try {
      String started =
          Files.readString(Path.of("/proc/" + gateway.pid() + "/stat")).split(" ", -1)[21];
      write(
          "gateway_state.json",
          "{\"pid\": %d, \"start_time\": %s}".formatted(gateway.pid(), started));
      assertThat(run("", "get startup_watchdog").out()).isEqualTo("false");
      assertThat(run("", "get gateway_timeout")).isEqualTo(new WatchdogRun(0, "1800", ""));

      Files.setLastModifiedTime(write("gateway.pid", ""), FileTime.fromMillis(0));
      write("config.yaml", STRIKES);
      assertThat(run("", "get loop_watchdog_max_strikes").err())
          .contains("since the gateway service started");

      write("gateway_state.json", "{\"pid\": %d, \"start_time\": 1}".formatted(gateway.pid()));
      assertThat(run("", "get startup_watchdog").out()).as("a reused pid").isEqualTo("true");
    } finally {
      gateway.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url: \"a\\/b\"\n",
        "a: \"x\\\ty \\\\/\"\n",
        "%YAML 1.2\n---\n",
        "a: !!set {x, z}\nb: !!omap [x: 1]\nc: !!binary aGk=\nd: !!timestamp 2020-01-01\n",
        "a: ! 12\nb: !!int \"0x10\"\nc: !!float 1e3\nd: !!null x\n=: 1\n",
        "a: \"x\uFEFFy\" # \uFEFF\n",
        "a: \"x\ty\" # x\ty\nb: |\n  x\n  \ty\n"
      })
  void aFileThatEveryHermesLoadsIsEditedWithNoOtherChange(String start) throws IOException {
    assertEdits(start);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          0.19.0; 0.22.2; a: 1 NEWLINEa: 2
          0.22.2; 0.19.0; a: [1,TAB2]
          0.22.2; 0.19.0; a: &x.y 1 NEWLINEb: *x.y
          0.22.2; 0.19.0; a: &x 1 NEWLINEb: &x 2
          0.22.2; 0.19.0; a: "\\ud83d\\ude00"
          """)
  void aFileThatOneVersionLoadsIsEditedOnlyForThatVersion(String loads, String rejects, String text)
      throws IOException {
    String start = text.replace("NEWLINE", "\n").replace("TAB", "\t") + "\n";
    write("config.yaml", start + STRIKES);
    assertShowsNothing("cannot tell");
    write("gateway_state.json", "{\"code_version\":\"" + rejects + "\"}");
    assertShowsNothing("cannot load");
    write("gateway_state.json", "{\"code_version\":\"" + loads + "\"}");
    assertEdits(start);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a: 1\t# why\n", "a: 1\t\n", "a:\t1\n", "a: x\ty\n", "a: |\t# c\n  x\n"})
  void aTabThatHermesMayRejectShowsNoValue(String start) throws IOException {
    write("config.yaml", start + STRIKES);
    write("gateway_state.json", SHARED_GATEWAY);
    assertShowsNothing("line 1 has a tab");
  }

  @Test
  void aValueThatYaml12ReadsDifferentlyIsUnknown() throws IOException {
    write("config.yaml", "%YAML 1.2\n---\n" + STRIKES.replace("5", "010"));
    assertShowsNothing("YAML 1.2");
  }

  @Test
  void aSaveReachesEveryHardLink() throws IOException {
    Path mounted = Files.createLink(root.resolve("mounted"), write("config.yaml", STRIKES));
    run("", "set loop_watchdog_max_strikes 7");
    assertThat(mounted).hasContent(STRIKES.replace("5", "7"));
  }

  private void assertEdits(String start) throws IOException {
    Path file = write("config.yaml", start + STRIKES);
    WatchdogRun set = run("", "set loop_watchdog_max_strikes 7");
    assertThat(Files.readString(file)).as(set.err()).isEqualTo(start + STRIKES.replace("5", "7"));
  }

  private void assertShowsNothing(String cause) {
    WatchdogRun get = run("", "get loop_watchdog_max_strikes");
    assertThat(get.out()).isEmpty();
    assertThat(get.err()).contains(cause);
    assertThat(get.exit()).isEqualTo(1);
  }
}
