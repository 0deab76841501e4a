package wakeline.kurahi.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.kurahi.plugin.PluginKeys.ENABLED;
import static wakeline.kurahi.plugin.PluginKeys.INTERVAL;
import static wakeline.kurahi.plugin.PluginKeys.MESSAGE;
import static wakeline.kurahi.plugin.PluginKeys.THRESHOLD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.io.Json;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.LinkedKurahi;
import wakeline.loop.CapturedLog;
import wakeline.rig.SimulatedKurahi;
import wakeline.rig.SimulatedKurahi.Fault;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SaveResult.Status;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsDraft;

class KurahiEditorTest {
  private static final String SECRET = "sk-a-model-providers-secret";
  private static final String OTHER_KEYS = "\"models\": {\"providerSecret\": \"" + SECRET + "\"}";

  private final CapturedLog log = CapturedLog.ofEverything();
  private SimulatedKurahi gateway;
  private LinkedKurahi client;
  private KurahiEditor editor;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("kolo.json"), "{" + OTHER_KEYS + "}");
    gateway = new SimulatedKurahi(home);
    client = new LinkedKurahi(gateway.url(), gateway::token);
    editor = new KurahiEditor(new KurahiClient(client.loop, client.link));
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
    gateway.close();
    log.close();
    assertThat(log.lines().toString()).doesNotContain(SECRET, "REDACTED", gateway.token());
  }

  private SettingChange change(Setting setting, String typed) throws IOException {
    return SettingChange.set(editor.read().of(setting), setting.parse(typed));
  }

  private SaveResult set(Setting setting, String typed) throws IOException {
    return editor.save(List.of(change(setting, typed)));
  }

  private void writeEntry(String json) throws IOException {
    Files.writeString(
        gateway.configFile(),
        "{%s, \"plugins\": {\"entries\": {\"health-watchdog\": %s}}}".formatted(OTHER_KEYS, json));
  }

  @Test
  void everyKeyIsSavedInOnePatchAndUndoneInAnother() throws IOException {
    List<String> typed =
        List.of(
            "off",
            "30s",
            "no",
            "5",
            "10 min",
            "4",
            "90000",
            "500ms",
            "18790",
            "agent:main:main",
            "Höhe \"zwei\"",
            "id=db port=5432; id=w host=box port=1 leaseFile=\"/a b\"");
    Settings before = editor.read();
    List<Setting> all = editor.catalogue().settings();
    SaveResult result =
        editor.save(
            all.stream()
                .map(it -> SettingChange.set(before.of(it), it.parse(typed.get(all.indexOf(it)))))
                .toList());

    assertThat(result.status()).as(result.message()).isEqualTo(Status.SAVED);
    assertThat(gateway.entry())
        .isEqualTo(
            Json.parse(
                """
                {"enabled": false, "config": {"intervalMs": 30000, "restart": false, "failureThreshold": 5,
                  "restartCooldownMs": 600000, "escalateAfter": 4, "leaseStaleMs": 90000, "probeTimeoutMs": 500,
                  "port": 18790, "escalation": {"sessionKey": "agent:main:main", "message": "Höhe \\"zwei\\""},
                  "targets": [{"id": "db", "port": 5432}, {"id": "w", "host": "box", "port": 1, "leaseFile": "/a b"}]}}
                """));
    assertThat(gateway.boots()).as("it is read back after the restart").isEqualTo(2);

    SaveResult undone = editor.undo(result.receipt().orElseThrow());
    assertThat(undone.settings().states()).isEqualTo(before.states());
    assertThat(gateway.configFile()).content().contains(SECRET).doesNotContain("REDACTED");
    assertThat(gateway.calls("config.patch")).hasSize(2);
  }

  @Test
  void aPatchHoldsTheChangedKeyAndNothingThatWasRead() throws IOException {
    writeEntry("{\"config\": {\"intervalMs\": 9000, \"failureThreshold\": 7}}");
    editor.save(List.of(SettingChange.reset(editor.read().of(THRESHOLD))));

    assertThat(gateway.calls("config.patch").getFirst().params().path("raw").asText())
        .isEqualTo(
            "{\"plugins\":{\"entries\":{\"health-watchdog\":{\"config\":{\"failureThreshold\":null}}}}}");
    assertThat(gateway.entry()).hasToString("{\"config\":{\"intervalMs\":9000}}");
  }

  @Test
  void aGatewayWithNoConfigFileGetsOne() throws IOException {
    Files.delete(gateway.configFile());
    assertThat(set(THRESHOLD, "4").status()).isEqualTo(Status.SAVED);
    assertThat(gateway.entry().at("/config/failureThreshold").intValue()).isEqualTo(4);
  }

  @Test
  void aValueThatIsThereAlreadyCausesNoRestart() throws IOException {
    writeEntry("{\"config\": {\"intervalMs\": 9000.0}}");
    assertThat(set(INTERVAL, "9s").status()).isEqualTo(Status.UNCHANGED);
    assertThat(gateway.calls("config.patch")).isEmpty();
  }

  @Test
  void aLostReplyIsDecidedByReadingBack() throws IOException {
    gateway.injectFault(Fault.LOSES_REPLY);
    assertThat(set(THRESHOLD, "4").status()).isEqualTo(Status.SAVED);
    assertThat(gateway.calls("config.patch")).hasSize(1);
  }

  @Test
  void aLostPatchIsReportedAndNeverSentAgain() throws IOException {
    gateway.injectFault(Fault.LOSES_PATCH);
    SaveResult result = set(THRESHOLD, "4");
    assertThat(result.status()).isEqualTo(Status.NOT_SAVED);
    assertThat(result.message()).contains("Kurahi did not answer");
    assertThat(gateway.calls("config.patch")).hasSize(1);
  }

  @Test
  void anEditMadeMeanwhileIsKept() throws IOException {
    SettingChange mine = change(THRESHOLD, "4");
    writeEntry("{\"config\": {\"failureThreshold\": 9}}");
    assertThat(editor.save(List.of(mine)).status()).isEqualTo(Status.CONFLICT);
    assertThat(gateway.calls("config.patch")).isEmpty();
  }

  @Test
  void anEditBetweenTheLastReadAndThePatchIsCaughtByTheHash() throws IOException {
    gateway.injectFault(Fault.RACED);
    SaveResult result = set(THRESHOLD, "4");
    assertThat(result.status()).isEqualTo(Status.NOT_SAVED);
    assertThat(result.message()).contains("config changed since last load");
    assertThat(gateway.boots()).isEqualTo(1);
  }

  @Test
  void theSchemasObjectionIsPassedOn() throws IOException {
    SaveResult result =
        editor.save(
            List.of(SettingChange.set(editor.read().of(INTERVAL), new SettingValue.Amount(4999))));
    assertThat(result.status()).isEqualTo(Status.NOT_SAVED);
    assertThat(result.message()).contains("invalid config", "config.intervalMs does not match");
  }

  @Test
  void anInvalidFileIsNamedAndNeverPatched() throws IOException {
    SettingChange mine = change(THRESHOLD, "4");
    writeEntry("{\"config\": {\"intervalMS\": 9000}}");
    assertThatThrownBy(() -> editor.save(List.of(mine)))
        .hasMessageContainingAll("Nothing was saved", "intervalMS", "will not start again");
    assertThat(gateway.calls("config.patch")).isEmpty();
  }

  @Test
  void aPlaceholderIsNeverWrittenBack() throws IOException {
    assertThat(set(MESSAGE, "[REDACTED:9chars]").status()).isEqualTo(Status.NOT_SAVED);
    assertThat(gateway.calls("config.patch")).isEmpty();
  }

  @Test
  void aGatewayThatDoesNotComeBackIsNotCalledSaved() throws IOException {
    SettingChange mine = change(THRESHOLD, "4");
    gateway.injectFault(Fault.STAYS_DOWN);
    var impatient =
        new KurahiEditor(
            new KurahiClient(client.loop, client.link, Duration.ofSeconds(30), Duration.ZERO));
    assertThatThrownBy(() -> impatient.save(List.of(mine)))
        .hasMessageContaining("could not be read back");
    assertThat(gateway.calls("config.patch")).hasSize(1);
  }

  @Test
  void theRestartAndWhatElseASaveDoesAreAnnounced() throws IOException {
    assertThat(editor.read().announcement())
        .hasValue("Saving restarts Kurahi, which cuts off any work that is running.");
    Files.writeString(gateway.configFile(), "{\"url\": \"https://box\"}");
    assertThat(editor.read().announcement().orElseThrow()).doesNotContain("comments");
    Files.writeString(gateway.configFile(), "{} // mine");
    assertThat(editor.read().announcement().orElseThrow()).contains("drops the comments");
    Files.writeString(gateway.configFile(), "{\"key\": \"${KEY}\"}");
    assertThat(editor.read().announcement().orElseThrow()).contains("${…}");
  }

  @Test
  void aPluginThatIsEnabledAndNotRunningIsFlagged() throws IOException {
    Files.writeString(gateway.configFile(), "{\"plugins\": {\"enabled\": false}}");
    var outlook =
        editor
            .catalogue()
            .sectionOf(ENABLED)
            .forecast()
            .apply(new SettingsDraft(editor.read(), Map.of()));
    assertThat(outlook.reassuring()).isFalse();
    assertThat(outlook.warnings())
        .singleElement()
        .asString()
        .contains("not running the plugin (plugins disabled)");
  }
}
