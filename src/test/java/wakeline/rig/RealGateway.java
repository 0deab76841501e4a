package wakeline.rig;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.net.route.Route;

/**
 * A real {@code hermes gateway run} beside a {@link RealHermes}: in its home, and in its PID and
 * network namespaces, so that the server reports on it and nothing it signals is ours. It has no
 * supervisor, and ends with that server.
 */
public final class RealGateway implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private final RealHermes server;
  private Process shell;

  /** Starts nothing yet. Without namespaces it aborts the calling test. */
  public RealGateway(RealHermes server) {
    assumeTrue(server.namespaced(), "a real gateway runs only in a PID namespace of its own");
    this.server = server;
  }

  /** The home as a machine of its own: commands run inside the namespaces, with Hermes's PATH. */
  public GatewayHome gatewayHome() {
    Host inside =
        new Host() {
          @Override
          public ProcessBuilder command(List<String> argv) {
            return server.inside(argv);
          }

          @Override
          public Route loopback(int port) {
            throw new UnsupportedOperationException("Only the server's port leaves its namespace");
          }
        };
    return new GatewayHome(inside, server.home().toString());
  }

  /** Returns once a new process says that it is running, and its loop and scheduler have ticked. */
  public void start() throws IOException {
    long before = pid();
    Path log = server.home().resolveSibling("gateway.log");
    Path ticker = server.home().resolve("cron/ticker_heartbeat");
    Files.deleteIfExists(ticker);
    // nsenter stops itself when its own child is stopped, so a shell stands between them.
    shell =
        server
            .inside(List.of("sh", "-c", "hermes gateway run; exit $?"))
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()))
            .start();
    await()
        .atMost(TIMEOUT)
        .until(() -> !shell.isAlive() || (pid() != before && isUp() && Files.exists(ticker)));
    if (!shell.isAlive()) {
      throw new IOException("The gateway did not start. It wrote:\n" + Files.readString(log));
    }
  }

  /** The PID in the state file, which is the one inside the namespace; 0 if there is none. */
  public long pid() {
    return read("gateway_state.json").path("pid").asLong();
  }

  /** A planned stop, as Ctrl-C is. Returns the exit code. */
  public int stop() throws IOException {
    signal("INT");
    return awaitExit();
  }

  /** Returns once the process is gone. */
  public void kill() throws IOException {
    signal("KILL");
    awaitExit();
  }

  public void freeze() throws IOException {
    signal("STOP");
  }

  public void thaw() throws IOException {
    signal("CONT");
  }

  /** Sends a signal by its name, inside the namespace, to the process in the state file. */
  public void signal(String name) throws IOException {
    long pid = pid();
    if (pid <= 1 || run("sh", "-c", "kill -s \"$0\" \"$1\"", name, "" + pid) != 0) {
      throw new IOException("There is no gateway to send " + name + " to");
    }
  }

  /** The exit code of the process that {@link #start} began. */
  public int awaitExit() {
    return shell.onExit().orTimeout(TIMEOUT.toSeconds(), SECONDS).join().exitValue();
  }

  /** Kills the gateway, whoever started it, and removes its traces from the shared home. */
  @Override
  public void close() throws IOException {
    if (pid() > 1) {
      run("sh", "-c", "grep -q gateway /proc/$0/cmdline && kill -s KILL $0", "" + pid());
    }
    if (shell != null) {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      awaitExit();
    }
    run(
        "sh",
        "-c",
        "cd \"$HERMES_HOME\" && rm -f gateway[._-]* .gateway-* state/gateway.* logs/gateway-*");
  }

  private boolean isUp() {
    return read("gateway_state.json").path("gateway_state").asText().equals("running")
        && read("state/gateway.heartbeat").path("pid").asLong() == pid();
  }

  private int run(String... argv) throws IOException {
    return gatewayHome().host().run(List.of(argv), new byte[0], TIMEOUT).status();
  }

  private JsonNode read(String name) {
    try {
      return new ObjectMapper().readTree(server.home().resolve(name).toFile());
    } catch (IOException notWrittenYet) {
      return MissingNode.getInstance();
    }
  }
}
