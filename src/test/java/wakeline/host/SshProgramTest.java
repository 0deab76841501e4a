package wakeline.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.io.OperatingSystem;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
class SshProgramTest {
  private static final String FINDER_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

  @TempDir Path home;

  @BeforeEach
  void installAnSshThatNeedsAProxyCommand() throws IOException {
    Path brew = Files.createDirectories(home.resolve("home brew"));
    for (var program : Map.of("ssh", "exec tunnel", "tunnel", "echo through").entrySet()) {
      Path file = brew.resolve(program.getKey());
      Files.writeString(file, "#!/bin/sh\n" + program.getValue() + "\n");
      assertThat(file.toFile().setExecutable(true)).isTrue();
    }
    Files.writeString(
        home.resolve(".bash_profile"), "touch ~/asked; PATH=\"$HOME/home brew:$PATH\"\n");
  }

  @Test
  void startedFromFinderSshHasTheTerminalsPath() throws IOException {
    ProcessBuilder ssh = ssh(OperatingSystem.MAC, FINDER_PATH);

    assertThat(CommandResult.run(ssh, new byte[0], Duration.ofMinutes(1)).text())
        .isEqualTo("through\n");
  }

  @Test
  void otherwiseTheShellIsNotStarted() {
    assertThat(ssh(OperatingSystem.MAC, "/opt/homebrew/bin:" + FINDER_PATH).command())
        .startsWith("ssh");
    assertThat(ssh(OperatingSystem.LINUX, FINDER_PATH).command()).startsWith("ssh");
    assertThat(home.resolve("asked")).doesNotExist();
  }

  private ProcessBuilder ssh(OperatingSystem os, String path) {
    var environment = Map.of("HOME", home.toString(), "SHELL", "/bin/bash", "PATH", path);
    return SshProgram.find(os, environment).command(List.of("ssh", "-V"));
  }
}
