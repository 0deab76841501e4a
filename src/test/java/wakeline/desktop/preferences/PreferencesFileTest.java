package wakeline.desktop.preferences;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.desktop.AppFolders;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.preferences.Preferences.ThemeChoice;

class PreferencesFileTest {
  private static final Preferences CHOSEN =
      Preferences.DEFAULT
          .with(ThemeChoice.DARK)
          .withZoom(125)
          .with(Option.NOTIFY_REPLIES, false)
          .with(Option.MAXIMISED, true)
          .with(new WindowBounds(-1200, 40, 900, 600));

  /** As format 1 was first written. It must keep loading. */
  private static final String FORMAT_1 =
      """
      format=1
      look=dark
      zoom=125
      notify_replies=false
      notify_requests=true
      notify_health=true
      notify_with_text=true
      tray=true
      close_to_tray=false
      maximised=true
      window=-1200 40 900 600
      """;

  private Path path;
  private PreferencesFile file;

  @BeforeEach
  void place(@TempDir Path home) {
    path = home.resolve("preferences.properties");
    file = new PreferencesFile(new AppFolders(home, home));
  }

  @Test
  void aFormatThatIsNoNumberIsDamageAndNotALaterVersion(@TempDir Path other) throws IOException {
    Files.writeString(other.resolve("preferences.properties"), "format=\"1\"\n");

    assertThat(new PreferencesFile(new AppFolders(other, other)).load().problem())
        .contains("Fix or delete it");
  }

  @Test
  void withNoFileTheUsualPreferencesApplyAndTheLastChangeIsSavedOnClosing() {
    assertThat(file.load()).isEqualTo(new PreferencesFile.Loaded(Preferences.DEFAULT, ""));
    try (var saver = new PreferencesSaver(file, "")) {
      saver.save(CHOSEN.withZoom(200));
      saver.save(CHOSEN);
    }
    assertThat(file.load()).isEqualTo(new PreferencesFile.Loaded(CHOSEN, ""));
  }

  @Test
  void theFrameIsKeptAndAnImpossibleOneIsNot() throws IOException {
    Preferences framed = CHOSEN.with(new WindowFrame(2, 27));
    file.save(framed);
    assertThat(file.load()).isEqualTo(new PreferencesFile.Loaded(framed, ""));
    Files.writeString(path, FORMAT_1 + "frame=2 900");
    assertThat(file.load().preferences()).isEqualTo(CHOSEN);
    assertThat(file.load().problem()).contains("frame");
  }

  @Test
  void formatOneLoadsEvenAfterAnEditorOnWindows() throws IOException {
    for (String text : List.of(FORMAT_1, "\uFEFF" + FORMAT_1.replace("\n", " \r\n"))) {
      Files.writeString(path, text);
      assertThat(file.load()).isEqualTo(new PreferencesFile.Loaded(CHOSEN, ""));
    }
  }

  @Test
  void saveDataIsOffInAFileFromBeforeItAndIsKeptOnceChosen() throws IOException {
    Files.writeString(path, FORMAT_1);
    assertThat(file.load().preferences().has(Option.SAVE_DATA)).isFalse();

    file.save(CHOSEN.with(Option.SAVE_DATA, true));

    assertThat(path).content().contains("format=1\n", "save_data=true\n");
    assertThat(file.load().preferences().has(Option.SAVE_DATA)).isTrue();
  }

  @Test
  void aBadValueFallsBackAloneAndIsNamed() throws IOException {
    Files.writeString(path, FORMAT_1.replace("125", "9000"));
    assertThat(file.load().preferences()).isEqualTo(CHOSEN.withZoom(100));
    assertThat(file.load().problem()).startsWith("Cannot read zoom in " + path);
  }

  @ParameterizedTest
  @ValueSource(strings = {"format=2\nlook=sepia", "format=1\nlook=\\u12", "my shopping list"})
  void aFileThatIsNotUnderstoodIsNeverOverwritten(String text) throws IOException {
    Files.writeString(path, text);
    assertThat(file.load().preferences()).isEqualTo(Preferences.DEFAULT);
    assertThat(file.load().problem()).contains(path.toString());
    assertThatThrownBy(() -> file.save(CHOSEN)).hasMessageContaining(path.toString());
    assertThat(path).hasContent(text);
  }

  @Test
  void zoomStopsAtEachEnd() {
    assertThat(CHOSEN.zoomed(1).zoom()).isEqualTo(150);
    assertThat(CHOSEN.withZoom(200).zoomed(1).zoom()).isEqualTo(200);
    assertThat(CHOSEN.withZoom(80).zoomed(-1).zoom()).isEqualTo(80);
  }
}
