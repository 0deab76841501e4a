package wakeline.hermes.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * A user's home with a scripted {@code hermes} in it, and the servers that it speaks for. Each
 * server's config is its own name, so a request shows who answered. Closing the stage checks that
 * nothing tried to start a gateway.
 */
final class FakeInstall implements AutoCloseable {
  static final String EVERY_PURPOSE =
      "{\"protocol\":1,\"purposes\":[\"native-http\",\"interactive\"]}\n";

  final Path home;
  final Map<String, String> environment = new HashMap<>();

  /** The server on the port that stands in for 9119. It is not Hermes until a test says so. */
  final Server usual;

  private final List<Server> servers = new ArrayList<>();
  private final Set<String> spent = ConcurrentHashMap.newKeySet();

  FakeInstall(Path home) throws IOException {
    this.home = home;
    Path program = Files.createDirectories(home.resolve(".local/bin")).resolve("hermes");
    try (var script = FakeInstall.class.getResourceAsStream("hermes.sh")) {
      Files.writeString(
          program, new String(script.readAllBytes(), UTF_8).replace("'STAGE'", "'" + home + "'"));
    }
    assertThat(program.toFile().setExecutable(true)).isTrue();
    Files.createDirectories(home.resolve(".hermes"));
    usual = server("dashboard");
    Server own = server("own server");
    own.admits =
        request ->
            lines("environment").contains("HERMES_DASHBOARD_SESSION_TOKEN=" + token(request));
    write("port", String.valueOf(own.port()));
    environment.put("HOME", home.toString());
    environment.put("PATH", home.resolve("nothing").toString());
    environment.put(LocalInstall.PORT, String.valueOf(usual.port()));
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30));
  }

  static String whoAnswers(HermesEndpoint endpoint) throws IOException {
    return new RestConfigStore(new HermesRest(() -> endpoint)).read();
  }

  static WebSocketEndpoint.Upgrade upgrade(HermesEndpoint endpoint) throws ConnectFailureException {
    try (OpenRoute openRoute = endpoint.route().open()) {
      return endpoint.upgrade(openRoute);
    }
  }

  LocalHermes local(String profile) {
    return new LocalHermes(environment, home.resolve("wakeline"), profile);
  }

  /** Gives the program the gateway commands, and a new gateway process on a new port. */
  void gateway(String instance, String state) throws IOException {
    Server gateway = server("gateway " + instance);
    gateway.admits =
        request -> {
          String ticket = request.getRequestHeaders().getFirst("X-Hermes-Gateway-Ticket");
          return lines("minted").contains(ticket)
              && ticket.startsWith("native-http." + instance + ".")
              && !request.getRequestHeaders().containsKey("Origin")
              && spent.add(ticket);
        };
    write("probe", EVERY_PURPOSE);
    write("origin", "http://127.0.0.1:" + gateway.port());
    write("instance", instance);
    write("state", state);
  }

  Server server(String name) throws IOException {
    servers.add(new Server(name));
    return servers.getLast();
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }

  void delete(String file) throws IOException {
    Files.delete(home.resolve(file));
  }

  List<String> lines(String file) {
    try {
      return Files.exists(home.resolve(file)) ? Files.readAllLines(home.resolve(file)) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Those of the {@code servers} or {@code channels} that the program started and that live. */
  List<ProcessHandle> living(String file) {
    return lines(file).stream()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        // An orphan that has ended stays a zombie, with no command, where PID 1 does not reap.
        .filter(process -> process.info().command().isPresent())
        .toList();
  }

  @Override
  public void close() {
    servers.forEach(Server::stop);
    assertThat(lines("forbidden")).isEmpty();
    eventually().until(() -> living("servers").isEmpty() && living("channels").isEmpty());
  }

  private static String token(HttpExchange request) {
    return request.getRequestHeaders().getFirst("X-Hermes-Session-Token");
  }

  /** Hermes's status, front page and config. */
  static final class Server {
    final List<String> asked = new CopyOnWriteArrayList<>();
    volatile String status = "{}";
    volatile String page = "";
    volatile Predicate<HttpExchange> admits = _ -> false;

    /** Holds its port and drops every request, which is quicker to test than a silence. */
    volatile boolean frozen;

    private final HttpServer http;

    private Server(String name) throws IOException {
      http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
      http.createContext("/", request -> answer(request, name));
      http.start();
    }

    void becomeDashboard(Path hermesHome, String token) {
      status = "{\"gateway_running\":false,\"hermes_home\":\"" + hermesHome + "\"}";
      page = "<script>window.__HERMES_SESSION_TOKEN__=\"" + token + "\";</script>";
      admits = request -> token.equals(token(request));
    }

    int port() {
      return http.getAddress().getPort();
    }

    void stop() {
      http.stop(0);
    }

    private void answer(HttpExchange request, String name) throws IOException {
      try (request) {
        String path = request.getRequestURI().getPath();
        asked.add(path);
        if (frozen) {
          return;
        }
        boolean open = path.equals("/") || path.equals("/api/status") || admits.test(request);
        String body =
            switch (path) {
              case "/" -> page;
              case "/api/status" -> status;
              default -> open ? "{\"yaml\":\"" + name + "\"}" : "{\"detail\":\"Unauthorized\"}";
            };
        request.sendResponseHeaders(open ? 200 : 401, 0);
        request.getResponseBody().write(body.getBytes(UTF_8));
      }
    }
  }
}
