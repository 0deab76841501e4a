package wakeline.desktop;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowLockTest {

  @Test
  void aSecondWindowIsTurnedAwayUntilTheFirstHasClosed(@TempDir Path home) throws IOException {
    var folders = AppFolders.of(Map.of("WAKELINE_HOME", home.toString()));
    try (var _ = WindowLock.take(folders)) {
      assertThatThrownBy(() -> WindowLock.take(folders)).hasMessageContaining("already open");
    }
    WindowLock.take(folders).close();
  }
}
