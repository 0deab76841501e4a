package wakeline.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.OutboxMessage;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class DeepDoctorIT {

  @Test
  void everyCallWorksOrIsAbsentAndARunningChatIsLeftAlone(RealHermes hermes, @TempDir Path home)
      throws IOException {
    try (var other = new BlockingClient(ClientFactory.PRODUCT, hermes.url(), hermes.token())) {
      other.openNewChat();
      other.say("my private words");
      byte[] config = Files.readAllBytes(hermes.home().resolve("config.yaml"));
      OutboxMessage running = other.enter("count to 100");
      other.awaitAccepted(running);
      var out = new StringWriter();
      var environment = Map.of("WAKELINE_TOKEN", hermes.token(), "WAKELINE_HOME", home.toString());

      int exit =
          Commands.run(
              new Terminal(
                  InputStream.nullInputStream(),
                  new PrintWriter(out),
                  new PrintWriter(out),
                  environment),
              "doctor",
              "--deep",
              "--url",
              hermes.url().toString());

      String report = out.toString().substring(out.toString().indexOf("```"));
      assertThat(exit).as(report).isZero();
      assertThat(report)
          .containsPattern("Hermes \\d\\S+, (old|standalone|canonical) dialect")
          .containsPattern("works +Chat list")
          .containsPattern("works +Chat history")
          .containsPattern("works +Reading files as text")
          .doesNotContain(
              "private", hermes.token(), hermes.url().getHost(), hermes.home().toString());
      assertThat(other.awaitResult(running).reply()).endsWith("100");
      assertThat(hermes.home().resolve("config.yaml")).hasBinaryContent(config);
    }
  }
}
