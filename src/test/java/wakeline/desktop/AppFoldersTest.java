package wakeline.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.io.OperatingSystem;

class AppFoldersTest {
  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource({
    "Linux, .local/share/wakeline, .local/state/wakeline",
    "Mac OS X, Library/Application Support/Wakeline, Library/Logs/Wakeline",
    "Windows 11, AppData/Local/Wakeline, AppData/Local/Wakeline/logs"
  })
  void followsEachSystemsConventionUnlessMoved(String os, String data, String logs) {
    assertThat(AppFolders.of(OperatingSystem.fromName(os), Map.of("WAKELINE_HOME", " "), home))
        .isEqualTo(new AppFolders(home.resolve(data), home.resolve(logs)));

    Path moved = Path.of("elsewhere").toAbsolutePath();
    assertThat(
            AppFolders.of(OperatingSystem.fromName(os), Map.of("WAKELINE_HOME", "elsewhere"), home))
        .isEqualTo(new AppFolders(moved, moved.resolve("logs")));
  }

  @Test
  void takesTheSystemsVariablesButNoRelativeXdgPath() {
    String other = home.resolve("other").toString();
    Map<String, String> environment =
        Map.of("XDG_DATA_HOME", other, "XDG_STATE_HOME", "relative", "LOCALAPPDATA", other);

    assertThat(AppFolders.of(OperatingSystem.LINUX, environment, home))
        .isEqualTo(
            new AppFolders(home.resolve("other/wakeline"), home.resolve(".local/state/wakeline")));
    assertThat(AppFolders.of(OperatingSystem.WINDOWS, environment, home).data())
        .isEqualTo(home.resolve("other/Wakeline"));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs POSIX permissions")
  void whatItCreatesIsPrivateAndAFolderOfTheUsersIsLeftAlone() throws IOException {
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
    AppFolders folders = AppFolders.of(Map.of("WAKELINE_HOME", home.toString()));

    folders.create();
    folders.create();

    assertThat(List.of(home, folders.logs(), folders.demo()))
        .extracting(folder -> PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .containsExactly("rwxr-xr-x", "rwx------", "rwx------");
  }

  @Test
  void aFileInTheWayIsExplained() throws IOException {
    Path file = Files.createFile(home.resolve("file"));

    assertThatThrownBy(AppFolders.of(Map.of("WAKELINE_HOME", file.toString()))::create)
        .hasMessage(
            "Cannot create the folder %s: a file is in the way. WAKELINE_HOME can name another.",
            file);
  }
}
