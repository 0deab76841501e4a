package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.loop.Clock;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * The server's own report. It calls a crashed gateway "stopped" and a frozen one "running", so only
 * its claim that the process exists is trusted.
 *
 * @param now the server's clock
 */
public record ServerStatus(JsonNode json, Instant now) {
  public static final String ROUTE = "/api/status";

  public static ServerStatus fetch(HermesRest rest, Clock clock) throws ConnectFailureException {
    RestResponse answer = rest.request("GET", ROUTE, null);
    var status = new ServerStatus(answer.json(), answer.date().orElseGet(clock::wall));
    if (status.notReady().isEmpty() && !answer.orThrow().path("gateway_running").isBoolean()) {
      throw new ConnectFailureException(
          ConnectFailure.network(
              "The chat server's status does not say whether a gateway service is running."));
    }
    return status;
  }

  /** Returns the state of a gateway that serves the API itself, while it starts or drains. */
  public Optional<String> notReady() {
    return RecordFields.line(json, "error").equals("gateway_not_ready")
        ? Optional.of(RecordFields.line(json, "state"))
        : Optional.empty();
  }

  /** Returns whether the folder may be the server's home, which a gated server does not name. */
  public boolean mayLiveIn(String folder) {
    String home = Json.text(json, "hermes_home");
    return home.isEmpty() || home.equals(folder);
  }

  public boolean saysRunning() {
    return json.path("gateway_running").asBoolean();
  }

  /** Returns whether the server has no record of any gateway in its home. */
  public boolean saysNeverStarted() {
    return !saysRunning() && json.path("gateway_state").isNull();
  }

  /** Returns the state file's age in seconds, once the server finds it stale. */
  public OptionalLong staleSeconds() {
    JsonNode stale = json.path("gateway_heartbeat_stale_s");
    return stale.isNumber() ? OptionalLong.of(stale.asInt()) : OptionalLong.empty();
  }

  ProcessPresence presence() {
    return saysRunning()
        ? new ProcessPresence.Alive(RecordFields.count(json, "gateway_pid"), false)
        : new ProcessPresence.Gone(false);
  }

  public String version() {
    return RecordFields.line(json, "version");
  }

  /** Returns the server's reason, which may be blank, if it cannot use its store of chats. */
  public Optional<String> storageFault() {
    JsonNode storage = json.at("/components/storage");
    return Optional.of(RecordFields.line(storage, "reason"))
        .filter(_ -> Json.text(storage, "status").equals("degraded"));
  }
}
