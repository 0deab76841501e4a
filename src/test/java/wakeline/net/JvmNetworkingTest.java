package wakeline.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.loop.BlockingExecutor;
import wakeline.rig.ChildJvm;

class JvmNetworkingTest {
  @Test
  void neitherAnAnswerNorAFailureOfDnsIsRemembered(@TempDir Path folder) throws Exception {
    ChildJvm.run(folder, LookUps.class);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs mkfifo")
  void aLookUpThatHangsDoesNotHoldUpTheNext(@TempDir Path folder) throws Exception {
    ChildJvm.run(folder, HungLookUp.class);
  }

  @Test
  void proxiesThatTheJvmCopiedAtLaunchAreForgottenAndTheUsersAreKept() {
    var properties = new Properties();
    properties.putAll(
        Map.of("http.proxyHost", "office", "socksProxyHost", "mine", "user.name", "me"));

    JvmNetworking.forgetLaunchProxies(properties, () -> List.of("-DsocksProxyHost=mine"));

    assertThat(properties).containsOnlyKeys("socksProxyHost", "user.name");
  }

  /** The first look-up reads a hosts file that is a pipe, which nothing is ever written to. */
  static final class HungLookUp {
    public static void main(String[] args) throws Exception {
      JvmNetworking.configure();
      Path hosts = Path.of(args[0], "hosts");
      Files.delete(hosts);
      assertThat(new ProcessBuilder("mkfifo", hosts.toString()).start().waitFor()).isZero();
      Thread.ofPlatform().daemon().start(new FutureTask<>(() -> DnsLookup.resolve("box")));
      // Opening a pipe waits for its reader.
      try (var _ = Files.newOutputStream(hosts)) {
        Files.delete(hosts);
        // Unlike a real resolver, this file tells capitals apart.
        Files.writeString(hosts, "127.0.0.2 box Box\n");

        assertThat(
                BlockingExecutor.call(
                    "look-up", Duration.ofSeconds(40), () -> DnsLookup.resolve("box")))
            .containsExactly(InetAddress.ofLiteral("127.0.0.2"));
      }
    }
  }

  static final class LookUps {
    public static void main(String[] args) throws Exception {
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
