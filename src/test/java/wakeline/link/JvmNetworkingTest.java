package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.ChildJvm;

class JvmNetworkingTest {
  @Test
  void neitherAnAnswerNorAFailureOfDnsIsRemembered(@TempDir Path folder) throws Exception {
    ChildJvm.run(folder, LookUps.class);
  }

  @Test
  void proxiesThatTheJvmCopiedAtLaunchAreForgottenAndTheUsersAreKept() {
    var properties = new Properties();
    properties.putAll(
        Map.of("http.proxyHost", "office", "socksProxyHost", "mine", "user.name", "me"));

    JvmNetworking.forgetLaunchProxies(properties, () -> List.of("-DsocksProxyHost=mine"));

    assertThat(properties).containsOnlyKeys("socksProxyHost", "user.name");
  }

  static final class LookUps {
    public static void main(String[] args) throws IOException {
      JvmNetworking.configure();
      assertThatThrownBy(() -> InetAddress.getAllByName("box"))
          .isInstanceOf(UnknownHostException.class);
      for (String answer : List.of("127.0.0.2", "127.0.0.3")) {
        Files.writeString(Path.of(args[0], "hosts"), answer + " box\n");
        assertThat(InetAddress.getAllByName("box")[0].getHostAddress()).isEqualTo(answer);
      }
    }
  }
}
