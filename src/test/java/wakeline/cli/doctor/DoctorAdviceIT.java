package wakeline.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.demo.DemoGateway;
import wakeline.hermes.auth.MockAuthServer;

/** What {@code doctor} advises can be followed from a terminal. */
class DoctorAdviceIT {
  @TempDir Path home;

  @Test
  void aRefusedTokenNamesBothVariables(@TempDir Path gatewayHome) throws IOException {
    try (var gateway = DemoGateway.start(gatewayHome)) {
      assertThat(doctor(gateway.url().toString()))
          .contains(
              "refused the session token", "HERMES_DASHBOARD_SESSION_TOKEN", "WAKELINE_TOKEN");
    }
  }

  @Test
  void aGatewayThatWantsAPasswordIsNotBlamedOnTheToken() throws IOException {
    try (var authServer = new MockAuthServer()) {
      assertThat(doctor(authServer.address().toString()))
          .contains("wants a password", "Use the window")
          .doesNotContain("WAKELINE_TOKEN");
    }
  }

  private String doctor(String url) {
    var printed = new StringWriter();
    var out = new PrintWriter(printed);
    var environment =
        Map.of(
            "WAKELINE_HOME",
            home.toString(),
            "WAKELINE_KEYCHAIN",
            "off",
            "WAKELINE_TOKEN",
            "wrong");

    assertThat(
            Commands.run(
                new Terminal(InputStream.nullInputStream(), out, out, environment),
                "doctor",
                "--url",
                url))
        .isOne();
    return printed.toString();
  }
}
