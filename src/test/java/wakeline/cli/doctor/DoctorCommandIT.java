package wakeline.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.demo.DemoGateway;

class DoctorCommandIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private DemoGateway gateway;

  @BeforeEach
  void start() throws IOException {
    gateway = DemoGateway.start(gatewayHome);
  }

  @AfterEach
  void stop() {
    gateway.close();
  }

  private int run(String token, String... arguments) {
    var environment =
        Map.of(
            "WAKELINE_TOKEN", token, "WAKELINE_HOME", home.toString(), "WAKELINE_KEYCHAIN", "off");
    return Commands.run(
        new Terminal(
            InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), environment),
        arguments);
  }

  @Test
  void aWorkingGatewayPassesEveryStepAndNoFileIsTouched() {
    assertThat(run(gateway.token(), "doctor", "--url", gateway.url().toString())).isZero();
    assertThat(out.toString())
        .containsSubsequence("Connection", "Hermes", "Sign-in", "Ready")
        .doesNotContain("FAILED");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void theFailingStepIsNamed() {
    assertThat(run("wrong", "doctor", "--url", gateway.url().toString())).isEqualTo(1);
    assertThat(out.toString()).contains("FAILED  Sign-in: The gateway refused the session token.");
    assertThat(err.toString()).contains("failed at the step “Sign-in”");
  }

  @Test
  void aSavedConnectionIsFoundByNameAndWithNoKeychainTakesTheVariablesToken() {
    assertThat(run(gateway.token(), "chat", "--url", gateway.url().toString())).isZero();

    assertThat(run(gateway.token(), "doctor", "--connection", gateway.url().getAuthority()))
        .isZero();
    assertThat(run("", "doctor", "--connection", gateway.url().getAuthority())).isEqualTo(1);
    assertThat(out.toString()).contains("The gateway needs its session token.");
  }

  @Test
  void noTargetTwoTargetsAndAnUnknownNameAreWrongCalls() {
    assertThat(run("", "doctor")).isEqualTo(64);
    assertThat(run("", "doctor", "--url", gateway.url().toString(), "--connection", "a"))
        .isEqualTo(64);
    assertThat(run("", "chat", "--connection", "nobody")).isEqualTo(64);
    assertThat(err.toString()).contains("No connection is called 'nobody'. None is saved yet.");
  }
}
