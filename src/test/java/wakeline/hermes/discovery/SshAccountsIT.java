package wakeline.hermes.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.host.CommandResult;
import wakeline.host.ShellScript;
import wakeline.host.SshHost;
import wakeline.rig.Sshd;
import wakeline.watchdog.file.TextFile;

/** Accounts with each login shell, start-up file and kind of install, through a real sshd. */
class SshAccountsIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  @ParameterizedTest
  @CsvSource({
    "bash, .bashrc",
    "dash, .profile",
    "zsh, .zshenv",
    "tcsh, .tcshrc",
    "csh, .cshrc",
    "fish, .config/fish/config.fish"
  })
  void commandsSavesAndDiscoveryWorkBehindABanner(String shell, String file) throws IOException {
    try (var sshd = Sshd.withLoginShell(shell);
        var install = new FakeInstall(sshd.home());
        var hermes = BackendLocator.remote(new SshHost(sshd.target()), "", install.usual.port())) {
      write(sshd, file, "printf Welcome\nsh -c 'echo You have mail >&2'\n");
      var host = new SshHost(sshd.target());

      List<String> words =
          List.of("a b", "", "it's", "\"$HOME\"", "`id`;*", "\\c\\", "two\nlines\n", "!x", "é😀%s");
      var argv = new ArrayList<>(List.of("sh", "-c", "printf '%s|' \"$@\"; cat; exit 255", "sh"));
      argv.addAll(words);
      CommandResult result = host.run(argv, "input".getBytes(UTF_8), TIMEOUT);
      assertThat(result.text()).isEqualTo(String.join("|", words) + "|input");
      assertThat(result.errors()).isEmpty();
      assertThat(result.status()).isEqualTo(255);

      Path config = write(sshd, "it's here!/config.yaml", "a: 1 # mine\n");
      TextFile remote = TextFile.on(host, config.toString());
      remote.compareAndWrite(remote.read(), Optional.of("a: 2 # mine\n"));
      assertThat(config).hasContent("a: 2 # mine\n");

      var script = new ShellScript("part said; printf %s \"$1\"");
      assertThat(script.run(host, List.of("Hi!")).text("said")).isEqualTo("Hi!");

      install.gateway("a", "ready");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bash | .bash_profile            | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"
          bash | .bashrc                  | case $- in *i*) export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH";; esac
          bash | .profile                 | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"; case $- in *i*) exec false;; esac
          bash | .bash_profile            | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"; case $- in *i*) exec sleep 600;; esac
          dash | .profile                 | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"
          zsh  | .zprofile                | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"
          zsh  | .zshrc                   | export HERMES_HOME="$HOME/my data" PATH="$HOME/own:$PATH"
          tcsh | .login                   | setenv HERMES_HOME "$HOME/my data"; setenv PATH "$HOME/own:${PATH}"
          csh  | .cshrc                   | if (! $?prompt) exit NEWLINE setenv HERMES_HOME "$HOME/my data"; setenv PATH "$HOME/own:${PATH}"
          fish | .config/fish/config.fish | if status is-interactive; set -gx HERMES_HOME "$HOME/my data"; set -gx PATH $HOME/own $PATH; end
          """)
  void whatOnlyATerminalSessionSetsIsUsed(String shell, String file, String text) throws Exception {
    try (var sshd = Sshd.withLoginShell(shell)) {
      write(sshd, file, text.replace("NEWLINE", "\n") + "\n");
      install(sshd, ".local/bin/hermes");
      Path program = install(sshd, "own/hermes");
      var host = new SshHost(sshd.target());

      assertThat(ProfileHomes.remote(host, "").directory()).isEqualTo(sshd.home() + "/my data");
      assertThat(RemoteInstall.findProgram(host)).contains(program.toString());
      assertThat(host.command(List.of("hermes")).start().inputReader().lines())
          .contains(sshd.home() + "/my data");
    }
  }

  @Test
  void textThatTheShellPrintsAsItEndsIsNoPartOfAFile() throws IOException {
    try (var sshd = Sshd.withLoginShell("zsh")) {
      write(sshd, ".zshenv", "trap 'echo Goodbye' EXIT\n");
      Path config = write(sshd, "config.yaml", "a: 1");

      assertThat(TextFile.on(new SshHost(sshd.target()), config.toString()).read())
          .contains("a: 1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".local/share/pipx/venvs/hermes-agent/bin",
        ".local/share/uv/tools/hermes-agent/bin",
        ".local/state/nix/profile/bin",
        ".hermes/hermes-agent/venv/bin",
        ".linuxbrew/bin"
      })
  void anInstallThatIsOnNoPathIsFound(String folder) throws Exception {
    try (var sshd = Sshd.withLoginShell("dash")) {
      Path program = install(sshd, folder + "/hermes");

      assertThat(RemoteInstall.findProgram(new SshHost(sshd.target())))
          .contains(program.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bin/hermes", "lib/python3.11/site-packages/hermes_cli/main.py"})
  void aVirtualEnvironmentIsFoundByTheGatewayThatRanFromIt(String started) throws Exception {
    try (var sshd = Sshd.withLoginShell("dash")) {
      Path program = install(sshd, "my env/bin/hermes");
      write(
          sshd,
          ".hermes/gateway_state.json",
          "{\"pid\":7,\"argv\":[\"%s/my env/%s\",\"gateway\"]}".formatted(sshd.home(), started));

      assertThat(RemoteInstall.findProgram(new SshHost(sshd.target())))
          .contains(program.toString());
    }
  }

  @Test
  void anAccountThatRunsNoCommandsSaysSo() throws IOException {
    try (var sshd = Sshd.start("ForceCommand echo This account is currently not available.")) {
      assertThatThrownBy(() -> ProfileHomes.remote(new SshHost(sshd.target()), ""))
          .hasMessageContainingAll("did not run", "This account is currently not available.");
    }
  }

  private static Path install(Sshd sshd, String path) throws IOException {
    Path program = write(sshd, path, "#!/bin/sh\necho \"$HERMES_HOME\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    return program;
  }

  private static Path write(Sshd sshd, String path, String text) throws IOException {
    Path file = sshd.home().resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
