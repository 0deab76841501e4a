package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static wakeline.hermes.config.catalogue.LoopSection.INTERVAL;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SaveResult.Status;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingSupport;

class HermesSettingsEditorTest {
  private static final String WITH_TWIN =
      "loop_watchdog_max_strikes: 9\nmodel: stub\ngateway:\n  loop_watchdog_max_strikes: 4\n";

  private final FakeConfigStore store = new FakeConfigStore();
  private final HermesSettingsEditor editor = TestEditors.of(store);

  private SettingChange set(Setting setting, String typed) throws IOException {
    return SettingChange.set(editor.read().of(setting), setting.parse(typed));
  }

  @Test
  void writesOnlyWhatChangedAndAsksForARestart() throws IOException {
    store.text = "gateway: {loop_watchdog_probe_interval_s: 20.0}";
    SaveResult result = editor.save(List.of(set(STRIKES, "5"), set(INTERVAL, "20s")));

    assertThat(store.writes).containsExactly("merge [Strikes]");
    assertThat(result.status()).isEqualTo(Status.SAVED);
    assertThat(result.message()).contains("restart", "hermes gateway");
    assertThat(result.settings().of(STRIKES).effective()).hasToString("5");
  }

  static List<Arguments> unsafeFiles() {
    var bomb = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    return List.of(
        arguments("line 2 is not valid YAML", "key: hunter2\n  b: [\n"),
        arguments("undefined alias", "key: *hunter2\n"),
        arguments("line 3 repeats the key \"gateway\"", "gateway: {}\nkey: hunter2\ngateway: {}\n"),
        arguments("the file holds a list", "- hunter2\n"),
        arguments("the file holds one value", "hunter2\n"),
        arguments("\"gateway:\" holds one value", "gateway: hunter2\n"),
        arguments("a second document", "a: 1\n---\nb: 2\n"),
        arguments("a tab where only spaces", "a:\n\tb: hunter2\n"),
        arguments("YAML tag", "key: !hunter2 x\n"),
        arguments("in quotes", "since: 2026-02-30\n"),
        arguments("in quotes", "separator: =\n"),
        arguments("in place of a key", "key: {{hunter2}}\n"),
        arguments("name of an anchor", "a: &x 1\nb: &x 2\n"),
        arguments("line 2 holds a byte-order mark", "a: 1\n\uFEFFb: 2\n"),
        arguments("anchor's name", "key: &hunter2!\n"),
        arguments("half of a Unicode character", "a: \"\\ud83d\\ude00\"\n"),
        arguments("space after a colon", "a: {b:, c: 1}\n"),
        arguments("indented with a tab", "a: |\n  \thunter2\n"),
        arguments("no-break space", "a:\n  b:\u00A01\n  c: 2\n"),
        arguments("U+0000", "a: \0\n"),
        arguments("200 levels", "a: " + "[".repeat(5000) + "]".repeat(5000)),
        arguments("200 levels", "a: &a [*a]\n"),
        arguments("a million values", bomb.toString()),
        arguments("4 MiB", "# padding\n".repeat(500_000)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("unsafeFiles")
  void neverWritesAFileThatBrokeSinceItWasRead(String cause, String text) throws IOException {
    SettingChange change = set(STRIKES, "5");
    store.text = text;

    assertThatThrownBy(() -> editor.save(List.of(change)))
        .hasMessageContainingAll("Nothing was saved", cause)
        .hasMessageNotContaining("hunter2");
    assertThat(store.writes).isEmpty();
  }

  @Test
  void anEditMadeMeanwhileToTheSameKeyStopsTheSave() throws IOException {
    List<SettingChange> changes = List.of(set(STRIKES, "5"), set(INTERVAL, "20"));
    store.text = "gateway: {loop_watchdog_max_strikes: 8}";
    SaveResult result = editor.save(changes);

    assertThat(result.status()).isEqualTo(Status.CONFLICT);
    assertThat(result.message()).contains("gateway.loop_watchdog_max_strikes is 8");
    assertThat(store.writes).isEmpty();
  }

  @Test
  void anEditMadeMeanwhileToAnotherKeySurvives() throws IOException {
    store.text = WITH_TWIN;
    SettingChange reset = SettingChange.reset(editor.read().of(STRIKES));
    store.text = WITH_TWIN.replace("stub", "other");

    assertThat(editor.save(List.of(reset)).status()).isEqualTo(Status.SAVED);
    assertThat(store.text).isEqualTo("model: other\n");
  }

  @Test
  void aTwinThatWouldHideTheNewValueIsRemoved() throws IOException {
    store.text = WITH_TWIN;
    assertThat(editor.save(List.of(set(STRIKES, "5"))).status()).isEqualTo(Status.SAVED);
    assertThat(store.text).isEqualTo("model: stub\ngateway:\n  loop_watchdog_max_strikes: 5\n");
  }

  @Test
  void aSaveCutShortBeforeTheTwinIsGoneIsNotCalledSaved() throws IOException {
    store.text = WITH_TWIN;
    store.afterWrite =
        () -> {
          throw new IOException("The connection broke.");
        };
    SaveResult result = editor.save(List.of(set(STRIKES, "5")));

    assertThat(result.status()).isEqualTo(Status.NOT_SAVED);
    assertThat(result.message()).contains("9 (top level)", "The connection broke.");
  }

  @Test
  void resettingAnAbsentKeyWritesNothing() throws IOException {
    assertThat(editor.save(List.of(SettingChange.reset(editor.read().of(STRIKES)))).status())
        .isEqualTo(Status.UNCHANGED);
    assertThat(store.writes).isEmpty();
  }

  @Test
  void anOkThatWroteNothingIsNotSaved() throws IOException {
    store.managed = true;
    assertThat(editor.save(List.of(set(STRIKES, "5"))).status()).isEqualTo(Status.NOT_SAVED);
  }

  @Test
  void aWriteWhoseAnswerWasLostIsJudgedByTheFile() throws IOException {
    store.afterWrite =
        () -> {
          throw new IOException("The connection broke.");
        };
    assertThat(editor.save(List.of(set(STRIKES, "5"))).status()).isEqualTo(Status.SAVED);
  }

  @Test
  void anUploadThatIsCutShortPutsTheEarlierTextBack() throws IOException {
    store.takesUploads = true;
    store.path = Optional.of("/h/config.yaml");
    store.afterWrite =
        () -> {
          store.text = "mod";
          store.afterWrite = () -> {};
          throw new IOException("No space left on device.");
        };
    SaveResult result = editor.save(List.of(set(STRIKES, "5")));

    assertThat(result.message()).contains("Not saved", "No space left");
    assertThat(store.text).isEqualTo("model: stub\n");
  }

  @Test
  void aFileThatLostItsEndIsNotCalledSavedThoughItHoldsTheChange() throws IOException {
    store.takesUploads = true;
    store.path = Optional.of("/h/config.yaml");
    store.text = "gateway:\n  loop_watchdog_max_strikes: 4\nmodel: stub\n";
    store.afterWrite =
        () -> {
          store.text = "gateway:\n  loop_watchdog_max_strikes: 5\n";
          throw new IOException("No space left on device.");
        };
    SettingChange change = set(STRIKES, "5");

    assertThatThrownBy(() -> editor.save(List.of(change)))
        .hasMessageContainingAll("No space left", "may be incomplete", "Its earlier text is in");
  }

  @Test
  void aWriteThatCannotBeReadBackIsCalledUncertain() throws IOException {
    store.afterWrite = () -> store.offline = true;
    SettingChange change = set(STRIKES, "5");
    assertThatThrownBy(() -> editor.save(List.of(change)))
        .hasMessageContaining("may or may not be saved");
  }

  @Test
  void aGatewayTooOldSavesAndSaysSo() throws IOException {
    store.support = SettingSupport.TOO_OLD;
    SaveResult result = editor.save(List.of(set(STRIKES, "5")));

    assertThat(result.status()).isEqualTo(Status.SAVED_BUT_IGNORED);
    assertThat(result.message()).contains("too old");
    assertThat(store.text).contains("loop_watchdog_max_strikes: 5");
  }
}
