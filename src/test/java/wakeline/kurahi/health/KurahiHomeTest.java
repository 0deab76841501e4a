package wakeline.kurahi.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.restart.RestartResult;
import wakeline.health.supervisor.Supervision;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;

class KurahiHomeTest {
  @TempDir Path home;
  private final LocalHost here = new LocalHost(Map.of(), false);

  private GatewayHome write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
    return new GatewayHome(here, home.toString());
  }

  @Test
  void theHomeFollowsTheVariableTheSystemAndTheIdentity() throws IOException {
    var usual = Map.of("HOME", home.toString(), "LOCALAPPDATA", home.toString());
    assertThat(KurahiHome.local(new LocalHost(usual, false), "default").directory())
        .isEqualTo(home.resolve(".kolo").toString());
    assertThat(KurahiHome.local(new LocalHost(usual, true), "").directory())
        .isEqualTo(home.resolve("KoLo").toString());
    assertThat(KurahiHome.local(new LocalHost(Map.of("KOLO_HOME", home + "/")), "beta").directory())
        .isEqualTo(home + "-beta");
  }

  @ParameterizedTest
  @ValueSource(strings = {"abc", "abc\n", "abc\r\n\r\n", "\uFEFFabc \n"})
  void theTokenFileIsReadHoweverAnEditorSavedIt(String text) throws IOException {
    assertThat(KurahiHome.token(write("secrets/gateway.token", text))).isEqualTo("abc");
  }

  @Test
  void aFileThatHoldsNoTokenIsNamedAndNotQuoted() throws IOException {
    GatewayHome home = write("secrets/gateway.token", "one\nsecond-line\n");
    assertThatThrownBy(() -> KurahiHome.token(home))
        .hasMessageEndingWith("gateway.token does not hold a token.")
        .hasMessageNotContaining("second-line");
  }

  @Test
  void thePortIsTheLeasesOrTheConfigsOrTheUsualOne() throws IOException {
    assertThat(KurahiHome.port(write("run/gateway.lock", ""))).isEqualTo(18789);
    assertThat(
            KurahiHome.port(
                write("kolo.json", "\uFEFF// mine\r\n{gateway: {port: 19000, bind: 'lan',},}")))
        .isEqualTo(19000);
    assertThat(KurahiHome.port(write("run/gateway.lock", "{\"port\":19001}"))).isEqualTo(19001);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs a POSIX shell")
  void theProgramRestartsOnlyTheIdentitysOwnHomeOnWindows() throws IOException {
    write("kurahi", "#!/bin/sh\necho \"$@\" >>\"$0.calls\"\n");
    Files.setPosixFilePermissions(
        home.resolve("kurahi"), PosixFilePermissions.fromString("rwx------"));
    Files.copy(
        home.resolve("kurahi"), home.resolve("kurahi.exe"), StandardCopyOption.COPY_ATTRIBUTES);
    var environment =
        Map.of(
            "PATH",
            "" + home,
            "HOME",
            "" + home,
            "USERPROFILE",
            "" + home,
            "LOCALAPPDATA",
            "" + home);
    var host = new LocalHost(environment, true);
    var controls = new KurahiRestartSupport("beta");

    assertThat(
            controls.restartByProgram(
                KurahiHome.local(new LocalHost(environment), "beta"), new Supervision.Unknown("")))
        .containsInstanceOf(RestartResult.Refused.class);
    assertThat(controls.restartByProgram(KurahiHome.local(host, "beta"), new Supervision.None("")))
        .containsInstanceOf(RestartResult.Accepted.class);
    assertThat(
            controls.restartByProgram(
                new GatewayHome(host, home.toString()), new Supervision.Unknown("")))
        .isEmpty();
    assertThat(home.resolve("kurahi.exe.calls")).hasContent("service restart --id beta");
  }
}
