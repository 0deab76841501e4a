package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.gateway.LocalDetection.Kind;
import wakeline.host.LocalHost;

class LocalInstallTest extends FakeInstallFixture {

  @ParameterizedTest
  @CsvSource({
    "false,.local/bin/hermes",
    "false,.nix-profile/bin/hermes",
    "false,.hermes/hermes-agent/venv/bin/hermes",
    "true,.local/bin/hermes.exe",
    "true,AppData/Local/hermes/bin/hermes.cmd",
    "true,AppData/Local/hermes/hermes-agent/venv/Scripts/hermes.exe",
    "true,AppData/Local/Microsoft/WindowsApps/hermes.exe"
  })
  void theProgramIsFoundOnABarePath(boolean windows, String place) throws IOException {
    Path home = install.home.resolve("a user");
    Path program = home.resolve(place);
    Files.createDirectories(program.getParent());
    Files.move(install.home.resolve(".local/bin/hermes"), program);
    var host = new LocalHost(Map.of(windows ? "UserProfile" : "HOME", home.toString()), windows);
    assertThat(new LocalInstall(host, "").program().map(HermesProgram::path))
        .contains(program.toString());
  }

  @Test
  void thePathComesBeforeTheInstallersPlaces() throws IOException {
    Path program = Files.createDirectories(install.home.resolve("venv")).resolve("hermes");
    Files.copy(install.home.resolve(".local/bin/hermes"), program);
    install.environment.put("PATH", ".::" + program.getParent());
    var localInstall = new LocalInstall(new LocalHost(install.environment), "");
    assertThat(localInstall.program().map(HermesProgram::path)).contains(program.toString());
  }

  @Test
  void aNamedProgramThatIsMissingIsNotReplacedByAnother() {
    install.environment.put(LocalInstall.PROGRAM, install.home + "/missing");
    try (var hermes = install.local("")) {
      assertThat(hermes.detect().kind()).isEqualTo(Kind.ABSENT);
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint())).hasMessageContaining("/missing");
      assertThat(install.lines("calls")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'','',default",
    "'',/opt/data,default",
    "'',/u/.hermes/profiles/work/,work",
    "'',C:\\hermes\\profiles\\work,work",
    "play,/u/.hermes/profiles/work,play"
  })
  void everyCommandNamesItsProfile(String chosen, String home, String named) throws IOException {
    assertThat(HermesProgram.profile(chosen, home)).isEqualTo(named);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--start", "Work", "../other", "a b"})
  void aProfileThatHermesWouldMisreadNeverReachesIt(String profile) {
    try (var hermes = install.local(profile)) {
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageContaining("not a Hermes profile name");
      assertThat(install.lines("calls")).isEmpty();
    }
  }
}
