package wakeline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.cli.common.Terminal;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.http.GatewayHttp;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;
import wakeline.rig.ChildJvm;

/**
 * The commands against public addresses, which exist only in a network namespace of the test's own.
 */
class PlainHttpIT {
  private static final String TOKEN = "s3cret-session-token";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "refused",
        "noScheme",
        "allowed",
        "private",
        "secondAnswer",
        "tailscaleOff",
        "noToken",
        "proxy"
      })
  void aTokenCrossesPlainHttpOnlyWhereItMay(String scenario, @TempDir Path folder)
      throws Exception {
    ChildJvm.runInNamespace(
        List.of("203.0.113.5", "192.168.7.5", "100.64.0.7"), folder, Inside.class, scenario);
  }

  /** Records the first bytes of each connection to port 9119, with the address that was dialled. */
  static final class Inside {
    private final List<String> received = new CopyOnWriteArrayList<>();
    private final List<String> dialled = new CopyOnWriteArrayList<>();
    private final Path folder;
    private String token = TOKEN;

    private Inside(Path folder) {
      this.folder = folder;
    }

    public static void main(String[] args) throws IOException {
      var inside = new Inside(Path.of(args[0]));
      Files.writeString(
          inside.folder.resolve("hosts"),
          """
          203.0.113.5 hermes.example.com vps
          192.168.7.5 box my_box_1 hijacked.example.com portal.tail1.ts.net
          100.64.0.7 box.tail1.ts.net
          192.168.99.9 two.lan
          203.0.113.5 two.lan
          """);
      try (var server = new ServerSocket(9119)) {
        Thread.ofPlatform().daemon().start(() -> inside.record(server));
        switch (args[1]) {
          case "refused" -> inside.everyCommandRefuses();
          case "noScheme" -> inside.noSchemeMeansHttps();
          case "allowed" -> inside.theFlagAllowsOneAddress();
          case "private" -> inside.privateAddressesWork();
          case "secondAnswer" -> inside.aPublicSecondAnswerIsNotDialled();
          case "tailscaleOff" -> inside.tailscaleAddressesNeedTheTunnel();
          case "noToken" -> inside.withNoTokenOnlyChatIsRefused();
          default -> inside.aProxyGetsOnlyCheckedAddresses();
        }
      }
    }

    private void everyCommandRefuses() {
      for (String command :
          List.of(
              "watchdog list",
              "watchdog list --kind kurahi",
              "health",
              "doctor",
              "chat",
              "guard")) {
        for (String host : List.of("203.0.113.5", "hermes.example.com")) {
          assertThat(run(command + " --url http://" + host + ":9119"))
              .as(command)
              .contains("--allow-plain-http " + host + ":9119");
        }
      }
      assertThat(received).noneMatch(it -> it.contains(TOKEN));
    }

    private void noSchemeMeansHttps() {
      for (String host :
          List.of("203.0.113.5", "hermes.example.com", "vps", "hijacked.example.com")) {
        assertThat(run("watchdog list --url " + host + ":9119")).contains("does not use https");
      }
      assertThat(received).isNotEmpty().noneMatch(it -> it.contains("HTTP/1.1"));
    }

    private void theFlagAllowsOneAddress() {
      run("watchdog list --url http://203.0.113.5:9119 --allow-plain-http 203.0.113.5:9120");
      assertThat(received).noneMatch(it -> it.contains(TOKEN));
      run("watchdog list --url http://203.0.113.5:9119 --allow-plain-http 203.0.113.5:9119");
      assertThat(received).anyMatch(it -> it.contains(TOKEN));
    }

    private void privateAddressesWork() {
      for (String host : List.of("127.0.0.1", "192.168.7.5", "box", "my_box_1")) {
        received.clear();
        run("watchdog list --url " + host);
        assertThat(received)
            .as(host)
            .anyMatch(it -> it.contains(TOKEN) && it.contains("Host: " + host + ":9119"));
      }
    }

    /** No interface here is a tunnel, as on a computer whose Tailscale is off. */
    private void tailscaleAddressesNeedTheTunnel() {
      for (String host : List.of("100.64.0.7", "box.tail1.ts.net", "portal.tail1.ts.net")) {
        received.clear();
        assertThat(run("watchdog list --url " + host))
            .contains("Is Tailscale on?", "--allow-plain-http " + host + ":9119");
        assertThat(received).as(host).noneMatch(it -> it.contains(TOKEN));
        run("watchdog list --url " + host + " --allow-plain-http " + host + ":9119");
        assertThat(received).as(host).anyMatch(it -> it.contains(TOKEN));
      }
    }

    private void withNoTokenOnlyChatIsRefused() {
      token = "";
      assertThat(run("chat --url http://203.0.113.5:9119")).contains("--allow-plain-http");
      assertThat(received).isEmpty();
      run("health --kind hermes --url http://203.0.113.5:9119");
      assertThat(received).anyMatch(it -> it.startsWith("GET /api/status "));
    }

    private void aPublicSecondAnswerIsNotDialled() {
      run("doctor --url two.lan --kind hermes");
      // The server accepts in turn, so an answer on loopback shows that it has seen all before.
      run("doctor --url 127.0.0.1 --kind hermes");
      assertThat(dialled).containsOnly("127.0.0.1");
    }

    private void aProxyGetsOnlyCheckedAddresses() {
      assertThat(through("127.0.0.1:9119", "unknown.lan")).contains("only the proxy knows");
      assertThat(through("127.0.0.1:9119", "vps")).contains("leads to the internet");
      assertThat(through("203.0.113.5:9119", "box")).contains("its proxy is on the internet");
      for (String scheme : List.of("socks5://", "socks5h://")) {
        assertThat(through(scheme + "127.0.0.1:9119", "203.0.113.5"))
            .contains("leads to the internet");
      }
      assertThat(received).isEmpty();
      through("127.0.0.1:9119", "box");
      assertThat(received).singleElement().asString().contains("CONNECT 192.168.7.5:9119 ");
    }

    /** The proxy variables are the process's own, so this goes below the command line. */
    private static String through(String proxy, String host) {
      var proxyResolver = new ProxyResolver(Map.of("http_proxy", proxy), ProxySelector.of(null));
      var route =
          new DirectRoute(
              GatewayAddress.parse("http://" + host + ":9119"),
              TlsTrust.SYSTEM,
              Map.of(),
              proxyResolver,
              PlainHttpPolicy.PRIVATE_ONLY);
      return catchThrowable(
              () ->
                  new GatewayHttp(route.open(), Duration.ofMinutes(1))
                      .send("GET", "/", Map.of(), null))
          .getMessage();
    }

    private String run(String line) {
      var printed = new StringWriter();
      var out = new PrintWriter(printed);
      var environment =
          Map.of(
              "WAKELINE_HOME",
              folder.resolve("home").toString(),
              "WAKELINE_KEYCHAIN",
              "off",
              "WAKELINE_TOKEN",
              token);
      Commands.run(
          new Terminal(InputStream.nullInputStream(), out, out, environment), line.split(" "));
      return printed.toString();
    }

    private void record(ServerSocket server) {
      while (!server.isClosed()) {
        try (Socket client = server.accept()) {
          dialled.add(client.getLocalAddress().getHostAddress());
          byte[] first = new byte[8192];
          int length = Math.max(0, client.getInputStream().read(first));
          received.add(new String(first, 0, length, ISO_8859_1));
          client
              .getOutputStream()
              .write("HTTP/1.1 404 X\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1));
        } catch (IOException hungUp) {
          // The next client may be the one that matters.
        }
      }
    }
  }
}
