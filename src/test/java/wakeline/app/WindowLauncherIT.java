package wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WindowLauncherIT {

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Linux can lack a display")
  void withNoDisplayTheJarSaysWhatToInstall(@TempDir Path home) throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    var launch = new ProcessBuilder(java, "-Duser.home=" + home, "-jar", "target/wakeline.jar");
    launch.environment().clear();
    Process process = launch.redirectErrorStream(true).start();

    String said = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).isEqualTo(69);
    // A machine with no display often has no GTK either, and JavaFX looks for that first.
    assertThat(said).containsAnyOf("needs a display", "needs GTK 3").doesNotContain("\tat ");
  }
}
