package wakeline.hermes.restart;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartResult;
import wakeline.hermes.discovery.ProgramOutput;
import wakeline.hermes.home.RestartNote;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * One restart through a Hermes server, followed until a new gateway has started.
 *
 * <p>The server answers "ok" in two cases that restart nothing. Its command may stop the gateway
 * and start none, and it runs no command while the last one lives on as the gateway. So a restart
 * can take two requests, one that stops and one that starts. The second is sent only once the
 * server has shown that the first has ended and that no gateway runs, and a request whose answer
 * was lost is never repeated.
 */
final class RestRestart {
  /** This route takes only a profile, and restarts the gateway even if work is running. */
  private static final String RESTART = "/api/gateway/restart";

  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
  private static final RestartResult ACCEPTED =
      new RestartResult.Accepted("Wakeline asked the chat server to restart the gateway service.");
  private static final String LEFT_STOPPED =
      "The gateway service was stopped and could not be started again. Restart it once more.";
  private static final RestartResult IGNORED =
      new RestartResult.Accepted("The chat server ran no command.");

  private final HermesRest server;
  private final ServerFiles files;
  private final ServingGateway gateway;
  private final long deadline = System.nanoTime() + RestartResult.InProgress.TIMEOUT.toNanos();

  /** Holds the pid at the first request, or zero. The server may take a moment to see it end. */
  private long oldPid;

  private RestRestart(HermesRest server, ServingGateway gateway) {
    // A request for a profile that another's gateway serves is refused, or parks that profile.
    this.server = gateway.isShared() ? server.forProfile(gateway.owner()) : server;
    this.gateway = gateway;
    files = new ServerFiles(server);
  }

  /** Blocks until the first request is answered. */
  static RestartResult begin(HermesRest server, ProcessInfo process) {
    try {
      JsonNode status = server.get("/api/status");
      return new RestRestart(server, new ServerFiles(server).gateway(status)).begin(process);
    } catch (ConnectFailureException nothingSent) {
      return new RestartResult.Refused(nothingSent.getMessage());
    }
  }

  private RestartResult begin(ProcessInfo process) throws ConnectFailureException {
    JsonNode status = status();
    JsonNode state = state();
    Optional<String> obstacle = new RestartObstacles(files, gateway, status, state).first(process);
    if (obstacle.isPresent()) {
      return new RestartResult.Refused(obstacle.get());
    }
    Optional<RestartCommandStatus> last = RestartCommandStatus.last(server);
    if (last.isEmpty()) {
      return post(RESTART, _ -> ACCEPTED);
    }
    oldPid = pid(status, state);
    long lastPid = last.get().pid();
    if (last.get().running() && isGateway(last.get(), status, state)) {
      // A frozen gateway would obey the stop later, when nothing waits to start another.
      if (process.frozen()) {
        return new RestartResult.Refused(
            "The chat server cannot end a frozen gateway service that it has started itself. Run “kill -9 %d” on its machine and restart again, or add an SSH address to the connection."
                .formatted(lastPid));
      }
      return stopAndStart(lastPid);
    }
    return post(RESTART, pid -> later(pid, it -> follow(it, true)));
  }

  /** A stop whose answer was lost may have arrived, so the start still has to follow it. */
  private RestartResult stopAndStart(long pid) throws ConnectFailureException {
    server
        .request("GET", "/api/status", null)
        .date()
        .ifPresent(now -> leaveNote(new RestartNote(pid, now.getEpochSecond()).text()));
    RestartResult stop = post("/api/gateway/stop", _ -> ACCEPTED);
    if (stop instanceof RestartResult.Refused) {
      leaveNote("{}");
      return stop;
    }
    return later(pid, this::startAfterStop);
  }

  private void leaveNote(String text) {
    try {
      if (!gateway.folder().isEmpty()) {
        files.write(gateway.folder() + "/" + RestartNote.FILE, text);
      }
    } catch (ConnectFailureException notWritten) {
      // The note matters only if Wakeline quits halfway, so the restart goes on without it.
    }
  }

  /** Waits until the command has become the gateway, or has ended. */
  private RestartResult follow(long pid, boolean mayStart) throws InterruptedException {
    return poll(() -> checkCommand(pid, mayStart)).orElse(ACCEPTED);
  }

  private Optional<RestartResult> checkCommand(long pid, boolean mayStart)
      throws ConnectFailureException, InterruptedException {
    RestartCommandStatus command = lastCommand(pid).orElse(null);
    if (command == null) {
      return Optional.of(ACCEPTED);
    }
    if (command.running()) {
      return isGateway(command, status(), state()) ? Optional.of(ACCEPTED) : Optional.empty();
    }
    if (command.stoppedOnly() && mayStart) {
      return Optional.of(start(pid));
    }
    if (command.exitCode() == 0 && !command.stoppedOnly()) {
      return Optional.of(ACCEPTED);
    }
    String output = ProgramOutput.quoteEnd(command.lines());
    return Optional.of(
        new RestartResult.Failed("Hermes could not restart the gateway service. " + output));
  }

  private Optional<RestartCommandStatus> lastCommand(long pid) throws ConnectFailureException {
    return RestartCommandStatus.last(server).filter(it -> it.pid() == pid);
  }

  /** Waits for the stop command, whose last step would kill a new gateway too. */
  private RestartResult startAfterStop(long pid) throws InterruptedException {
    return poll(() ->
            lastCommand(pid).filter(RestartCommandStatus::running).isEmpty() && !isStopRunning()
                ? Optional.of(start(pid))
                : Optional.empty())
        .orElse(
            new RestartResult.Failed(
                "The gateway service was told to stop and has not. End process %d on its machine, and then restart again."
                    .formatted(pid)));
  }

  /**
   * Starts the gateway that this restart has stopped, unless somebody else has. For some seconds
   * the server answers with the command that has ended and runs none, so asking again is harmless.
   */
  private RestartResult start(long ended) throws InterruptedException {
    return poll(() -> {
          JsonNode status = status();
          if (isRunning(status)) {
            return oldPid != 0 && pid(status, state()) == oldPid
                ? Optional.empty()
                : Optional.of(ACCEPTED);
          }
          RestartResult response =
              post(RESTART, pid -> pid == ended ? IGNORED : follow(pid, false));
          return response.equals(IGNORED) ? Optional.empty() : Optional.of(response);
        })
        .map(
            response ->
                response instanceof RestartResult.Refused
                    ? new RestartResult.Failed(LEFT_STOPPED + " " + response.message())
                    : response)
        .orElse(new RestartResult.Failed(LEFT_STOPPED));
  }

  private interface Step {
    Optional<RestartResult> take() throws ConnectFailureException, InterruptedException;
  }

  private interface FollowUp {
    RestartResult after(long pid) throws InterruptedException;
  }

  /** Repeats a step until it gives a result or the time is up. The step must be safe to repeat. */
  private Optional<RestartResult> poll(Step step) throws InterruptedException {
    while (System.nanoTime() - deadline < 0) {
      try {
        Optional<RestartResult> response = step.take();
        if (response.isPresent()) {
          return response;
        }
      } catch (ConnectFailureException outOfReach) {
        // The server may be restarting with the gateway, and the next try may reach it.
      }
      Thread.sleep(POLL_INTERVAL);
    }
    return Optional.empty();
  }

  private static RestartResult later(long pid, FollowUp followUp) {
    return new RestartResult.InProgress(
        ACCEPTED.message(),
        () -> {
          try {
            return followUp.after(pid);
          } catch (InterruptedException e) {
            return abandoned();
          }
        });
  }

  /** Never throws, so that no caller can repeat a request that may have arrived. */
  private RestartResult post(String route, FollowUp followUp) {
    try {
      RestResponse response = server.request("POST", route, null);
      return response.failure().isEmpty()
          ? followUp.after(response.json().path("pid").asLong())
          : unsuccessful(response);
    } catch (ConnectFailureException e) {
      return new RestartResult.MayHaveArrived(e.getMessage());
    } catch (InterruptedException e) {
      return abandoned();
    }
  }

  private static RestartResult unsuccessful(RestResponse response) {
    String message = response.failure().orElseThrow().message();
    // A proxy gives a 5xx of its own when the restart has taken the server away.
    boolean byProxy = response.status() >= 500 && Json.text(response.json(), "detail").isEmpty();
    // A success whose body cannot be read may have started the restart.
    boolean unreadable = response.status() / 100 == 2;
    return byProxy || unreadable
        ? new RestartResult.MayHaveArrived(message)
        : new RestartResult.Refused(message);
  }

  private static RestartResult abandoned() {
    Thread.currentThread().interrupt();
    return new RestartResult.MayHaveArrived("The restart was abandoned.");
  }

  /** A gated server omits the pid from its status. Returns zero if it hides its files too. */
  private static long pid(JsonNode status, JsonNode state) {
    return status.path("gateway_pid").asLong(state.path("pid").asLong());
  }

  private static boolean isGateway(RestartCommandStatus command, JsonNode status, JsonNode state) {
    long pid = pid(status, state);
    return isRunning(status) && (pid == 0 ? command.becameGateway() : pid == command.pid());
  }

  private static boolean isRunning(JsonNode status) {
    return status.path("gateway_running").asBoolean();
  }

  private boolean isStopRunning() throws ConnectFailureException {
    String route = "/api/actions/gateway-stop/status?lines=1";
    return server.get(route).path("running").asBoolean();
  }

  private JsonNode status() throws ConnectFailureException {
    return server.get("/api/status");
  }

  private JsonNode state() throws ConnectFailureException {
    return Json.parse(files.text(gateway.folder() + "/gateway_state.json").orElse(""));
  }
}
