package wakeline.desktop.keychain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.io.OperatingSystem;

/** The choice of a keychain, and Linux's with a script in the place of {@code secret-tool}. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
class KeychainFactoryTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"Linux", "Mac OS X", "Windows 11"})
  void anEnvironmentWithNoLoginSessionGetsMemory(String os) throws IOException {
    Map<String, String> environment = withTool("touch ran");
    environment.remove("DBUS_SESSION_BUS_ADDRESS");

    assertThat(
            KeychainFactory.open(OperatingSystem.fromName(os), environment, AMPLE).isPersistent())
        .isFalse();
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void theSwitchOrAMissingToolGetsMemory() throws IOException {
    Map<String, String> environment = withTool("true");
    assertThat(KeychainFactory.open(OperatingSystem.LINUX, environment, AMPLE).isPersistent())
        .isTrue();

    environment.put("WAKELINE_KEYCHAIN", "OFF");
    assertThat(KeychainFactory.open(OperatingSystem.LINUX, environment, AMPLE).isPersistent())
        .isFalse();

    environment.remove("WAKELINE_KEYCHAIN");
    Files.delete(folder.resolve("secret-tool"));
    assertThat(KeychainFactory.open(OperatingSystem.LINUX, environment, AMPLE).isPersistent())
        .isFalse();
  }

  @Test
  void aSecretGoesByStdinAlone() throws IOException {
    var environment = withTool("if [ $1 = store ]; then (echo \"$@\"; env) > seen; cat > read; fi");

    KeychainFactory.open(OperatingSystem.LINUX, environment, AMPLE).put("key", "hunter2");

    assertThat(folder.resolve("read")).hasContent("hunter2");
    assertThat(folder.resolve("seen")).content().startsWith("store").doesNotContain("hunter2");
  }

  @Test
  void aKeychainThatHangsIsReportedAndLeavesNoProcess() throws IOException {
    SecretStore secrets =
        KeychainFactory.open(
            OperatingSystem.LINUX, withTool("exec sleep 4321"), Duration.ofMillis(200));

    assertThatIOException()
        .isThrownBy(() -> secrets.get("key"))
        .withMessage("The keychain did not answer in time. Is it waiting to be unlocked?");
    await()
        .atMost(AMPLE)
        .until(
            () ->
                ProcessHandle.current()
                    .children()
                    .noneMatch(child -> child.info().commandLine().orElse("").endsWith(" 4321")));
  }

  private Map<String, String> withTool(String script) throws IOException {
    Path tool =
        Files.writeString(
            folder.resolve("secret-tool"),
            "#!/bin/sh\ncd \"$PATH\"\nexport PATH=/usr/bin:/bin\n" + script + "\n");
    Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    return new HashMap<>(
        Map.of(
            "PATH", folder.toString(),
            "WAKELINE_HOME", folder.toString(),
            "DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder.resolve("none")));
  }
}
