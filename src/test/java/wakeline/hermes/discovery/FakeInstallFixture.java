package wakeline.hermes.discovery;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link FakeInstall} of its own. */
abstract class FakeInstallFixture {
  FakeInstall install;

  @BeforeEach
  void createInstall(@TempDir Path home) throws IOException {
    Assumptions.assumeFalse(OS.WINDOWS.isCurrentOs(), "the stand-in is a POSIX script");
    install = new FakeInstall(home);
  }

  @AfterEach
  void closeInstall() {
    if (install != null) {
      install.close();
    }
  }
}
