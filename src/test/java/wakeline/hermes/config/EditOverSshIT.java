package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.host.SshHost;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.Sshd;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;

@ExtendWith(RealHermesExtension.class)
class EditOverSshIT {

  @Test
  void editsTheFileThatHermesUsesAndNotTheLoginsOwn(RealHermes hermes, @TempDir Path loginHome)
      throws IOException {
    Path file = hermes.home().resolve("config.yaml");
    String original = Files.readString(file);
    String mine = ("\uFEFF# Zoë's\n" + original).replace("\n", "\r\n");
    var server =
        new RestConfigStore(
            new HermesRest(
                GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token())));
    try (Sshd sshd = Sshd.start()) {
      Files.writeString(file, mine);
      var gatewayHome = new GatewayHome(new SshHost(sshd.target()), loginHome.toString());
      var editor = TestEditors.of(server, Optional.of(() -> gatewayHome));

      SaveResult result =
          editor.save(
              List.of(SettingChange.set(editor.read().of(STRIKES), new SettingValue.Amount(5))));
      assertThat(Files.readString(file))
          .isEqualTo(mine + "gateway:\r\n  loop_watchdog_max_strikes: 5\r\n");
      assertThat(TestEditors.of(server).read().of(STRIKES).effective()).hasToString("5");

      editor.undo(result.receipt().orElseThrow());
      assertThat(Files.readString(file)).isEqualTo(mine);
      assertThat(loginHome).isEmptyDirectory();
    } finally {
      Files.writeString(file, original);
    }
  }
}
