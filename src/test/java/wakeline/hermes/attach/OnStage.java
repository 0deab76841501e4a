package wakeline.hermes.attach;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Stage} of its own. */
abstract class OnStage {
  Stage stage;

  @BeforeEach
  void setTheStage(@TempDir Path home) throws IOException {
    Assumptions.assumeFalse(OS.WINDOWS.isCurrentOs(), "the stand-in is a POSIX script");
    stage = new Stage(home);
  }

  @AfterEach
  void clearTheStage() {
    if (stage != null) {
      stage.close();
    }
  }
}
