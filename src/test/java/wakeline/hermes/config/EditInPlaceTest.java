package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.hermes.config.catalogue.StallSection;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SaveResult.Status;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;

class EditInPlaceTest {
  private static final String KEY = "loop_watchdog_max_strikes";

  private final FakeConfigStore server = new FakeConfigStore();
  private @TempDir Path home;
  private Path file;
  private GatewayHome gatewayHome;

  @BeforeEach
  void findTheFile() {
    file = home.resolve("config.yaml");
    gatewayHome = new GatewayHome(new LocalHost(Map.of()), home.toString());
  }

  private static SaveResult set(SettingsEditor editor, Setting setting) throws IOException {
    return editor.save(
        List.of(SettingChange.set(editor.read().of(setting), new SettingValue.Amount(5))));
  }

  static List<Arguments> edits() {
    return List.of(
        arguments("", "gateway:\n  K: 5\n"),
        arguments("\uFEFF", "\uFEFFgateway:\n  K: 5\n"),
        arguments("# only this", "# only this\ngateway:\n  K: 5"),
        arguments("---\n", "---\ngateway:\n  K: 5\n"),
        arguments("---\n...\n", "---\ngateway:\n  K: 5\n...\n"),
        arguments("null\n", "gateway:\n  K: 5\n\n"),
        arguments("{}\n", "{gateway: {K: 5}}\n"),
        arguments("{\"gateway\": {\"a\": 1}}", "{\"gateway\": {\"a\": 1, K: 5}}"),
        arguments("a:\r\n    b: 1", "a:\r\n    b: 1\r\ngateway:\r\n    K: 5"),
        arguments("a: 1\rgateway:\r  b: 1\r", "a: 1\rgateway:\r  b: 1\r  K: 5\r"),
        arguments("  a: 1\n", "  a: 1\n  gateway:\n    K: 5\n"),
        arguments("gateway:", "gateway:\n  K: 5"),
        arguments("gateway: ~ # none\n", "gateway: {K: 5} # none\n"),
        arguments("gateway:\n  K: # why\n", "gateway:\n  K: 5 # why\n"),
        arguments("gateway:\n  K:\n    - 1\n  a: 1\n", "gateway:\n  K: 5\n  a: 1\n"),
        arguments("gateway:\n  K: |\n    7\na: 1\n", "gateway:\n  K: 5\na: 1\n"),
        arguments("gateway: {a: 1,}\n", "gateway: {a: 1, K: 5,}\n"),
        arguments("a: |\n  text", "gateway:\n  K: 5\na: |\n  text"),
        arguments(
            "b: &b {K: 9}\ngateway:\n  <<: *b\n", "b: &b {K: 9}\ngateway:\n  <<: *b\n  K: 5\n"),
        arguments("b: &b {K: 9}\ngateway: *b\n", "b: &b {K: 9}\ngateway: {<<: *b, K: 5}\n"),
        arguments("\uFEFFK: 9\na: 1\n", "\uFEFFa: 1\ngateway:\n  K: 5\n"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void savesFilesAsPeopleWriteThemAndUndoesExactly(String before, String after) throws IOException {
    Files.writeString(file, before.replace("K", KEY));
    var editor = TestEditors.of(gatewayHome);

    SaveResult result = set(editor, STRIKES);
    assertThat(Files.readString(file)).as(result.message()).isEqualTo(after.replace("K", KEY));
    assertThat(editor.undo(result.receipt().orElseThrow()).message())
        .startsWith("Your save was undone");
    assertThat(Files.readString(file)).isEqualTo(before.replace("K", KEY));
  }

  @Test
  void undoRemovesAFileThatTheSaveCreated() throws IOException {
    var editor = TestEditors.of(gatewayHome);
    editor.undo(set(editor, STRIKES).receipt().orElseThrow());
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void undoLeavesAFileThatHasChangedSince() throws IOException {
    var editor = TestEditors.of(gatewayHome);
    SaveResult result = set(editor, STRIKES);
    String edited = Files.readString(file) + "# mine\n";
    Files.writeString(file, edited);

    assertThat(editor.undo(result.receipt().orElseThrow()).status()).isEqualTo(Status.CONFLICT);
    assertThat(Files.readString(file)).isEqualTo(edited);
  }

  @Test
  void aValueWhereASectionBelongsBlocksOnlyItsOwnKeys() throws IOException {
    Files.writeString(file, "agent: {turn_liveness: 5}\n");
    var editor = TestEditors.of(gatewayHome);

    assertThat(set(editor, StallSection.TURN).message()).contains("Not saved", "holds one value");
    assertThat(set(editor, STRIKES).status()).isEqualTo(Status.SAVED);
  }

  @Test
  void editsTheFileThatTheServerNamesEvenOnceTheServerIsDown() throws IOException {
    Path used = Files.writeString(home.resolve("used.yaml"), "a: 1 # mine\r\n");
    server.text = "a: 1 # mine\n";
    server.path = Optional.of(used.toString());
    var editor = TestEditors.of(server, Optional.of(() -> gatewayHome));
    assertThat(editor.read().announcement()).isEmpty();

    server.offline = true;
    SaveResult result = set(editor, STRIKES);
    assertThat(result.settings().of(STRIKES).support()).isEqualTo(SettingSupport.UNKNOWN);
    assertThat(Files.readString(used)).startsWith("a: 1 # mine\r\n").contains(KEY);
    assertThat(file).doesNotExist();
  }

  @Test
  void savesThroughTheServerWhenItsPathNamesAnotherFileHere() throws IOException {
    Files.writeString(file, "somebody: else\n");
    server.path = Optional.of(file.toString());
    var editor = TestEditors.of(server, Optional.of(() -> gatewayHome));

    assertThat(set(editor, STRIKES).status()).isEqualTo(Status.SAVED);
    assertThat(server.writes).containsExactly("merge [Strikes]");
    server.offline = true;
    assertThatThrownBy(editor::read).hasMessageContaining("Nothing is listening");
    assertThat(file).hasContent("somebody: else");
  }

  @Test
  void losingTheWayToTheFileNeverDropsCommentsUnannounced() throws IOException {
    server.text = "a: 1 # mine\n";
    server.path = Optional.of(Files.writeString(file, server.text).toString());
    var editor = TestEditors.of(server, Optional.of(() -> gatewayHome));
    Settings shown = editor.read();
    Files.delete(file);

    SaveResult result =
        editor.save(
            List.of(SettingChange.set(shown.of(STRIKES), new SettingValue.Amount(5))), shown);
    assertThat(result.message()).contains("Nothing was saved yet", "comments");
    assertThat(server.writes).isEmpty();
  }
}
