package wakeline.hermes.discovery;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.ChildProcessReaper;
import wakeline.host.HostProcess;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** A {@code hermes serve} that Wakeline started, and that ends with it. */
record ManagedServer(
    HostProcess process, ChildProcessReaper reaper, Route route, SessionToken token)
    implements Backend {
  private static final Logger LOG = LoggerFactory.getLogger(ManagedServer.class);
  private static final String TOKEN = "HERMES_DASHBOARD_SESSION_TOKEN";
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);
  private static final Pattern SAVED_TOKEN =
      Pattern.compile(
          "(?m)^[ \\t]*(?:export[ \\t]+)?" + TOKEN + "[ \\t]*=[ \\t]*[\"']?([!-~&&[^\"']]+)");

  /**
   * Starts a server and waits until it listens.
   *
   * @param ownFolder where to keep all that Hermes says if it fails to start
   */
  static ManagedServer start(LocalInstall install, HermesProgram program, Path ownFolder)
      throws ConnectFailureException, InterruptedException {
    var token = new SessionToken(randomToken());
    HostProcess process = HermesProgram.start(command(program, token));
    ChildProcessReaper reaper;
    try {
      reaper = ChildProcessReaper.watch(install.host(), process.handle());
    } catch (IOException e) {
      process.close();
      throw new ConnectFailureException(
          "Hermes was not started, since it could outlive Wakeline. " + e.getMessage());
    }
    try {
      int port = new ServerStartupReader(process, token, ownFolder).awaitPort();
      LOG.info("started hermes serve: pid {}, port {}", process.handle().pid(), port);
      Route route = program.host().loopback(port);
      return new ManagedServer(process, reaper, route, tokenInForce(install, route, token));
    } catch (ConnectFailureException | InterruptedException | RuntimeException e) {
      reaper.close();
      throw e;
    }
  }

  /** A frozen process is not replaced, because it may be in the middle of a turn. */
  @Override
  public Optional<AuthorizedRoute> open() throws ConnectFailureException {
    if (!process.isAlive()) {
      LOG.warn("hermes serve ended with status {}", process.exitStatus());
      return Optional.empty();
    }
    return Optional.of(new AuthorizedRoute(route.open(), token));
  }

  @Override
  public void close() {
    reaper.close();
  }

  private static ProcessBuilder command(HermesProgram program, SessionToken token) {
    // Without --isolated, Hermes hands over to any server that it finds, and exits.
    ProcessBuilder command =
        program.command("serve", "--isolated", "--host", "127.0.0.1", "--port", "0");
    Map<String, String> environment = command.environment();
    // With the official desktop app's variables, it would end other servers and run cron jobs.
    environment.keySet().removeIf(name -> name.matches("HERMES_(DESKTOP|PARENT).*"));
    environment.put("HERMES_PARENT_PID", String.valueOf(ProcessHandle.current().pid()));
    environment.put(TOKEN, token.value());
    // Hermes prints some of its reasons for giving up to stdout and some to stderr.
    return command.redirectErrorStream(true);
  }

  /** Up to 0.19, a token in the profile's {@code .env} outranks the one that it is started with. */
  private static SessionToken tokenInForce(LocalInstall install, Route route, SessionToken given)
      throws ConnectFailureException {
    Optional<SessionToken> saved = install.profileHome().flatMap(ManagedServer::savedToken);
    if (saved.isEmpty()) {
      return given;
    }
    try (OpenRoute openRoute = route.open()) {
      var http = new GatewayHttp(openRoute, REQUEST_TIMEOUT);
      boolean refused = given.send(http, "GET", "/api/sessions?limit=1", null).status() == 401;
      return refused ? saved.get() : given;
    }
  }

  private static Optional<SessionToken> savedToken(Path home) {
    try {
      return SAVED_TOKEN
          .matcher(Files.readString(home.resolve(".env"), StandardCharsets.ISO_8859_1))
          .results()
          .reduce((_, later) -> later)
          .map(match -> new SessionToken(match.group(1)));
    } catch (IOException noFile) {
      return Optional.empty();
    }
  }

  private static String randomToken() {
    var bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
