package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.hermes.wire.HermesJson;
import wakeline.loop.Clock;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * The server's own report. It calls a crashed gateway "stopped" and a frozen one "running", so only
 * its word on whether the process exists is taken as it stands.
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
          ConnectFailure.network("The server's status does not say whether a gateway is running."));
    }
    return status;
  }

  /** The state of a gateway that serves the API itself, while it starts or drains. */
  public Optional<String> notReady() {
    return RecordFields.line(json, "error").equals("gateway_not_ready")
        ? Optional.of(RecordFields.line(json, "state"))
        : Optional.empty();
  }

  /** The server's home, which a gated one keeps back. */
  String home() {
    return HermesJson.text(json, "hermes_home");
  }

  public boolean mayLiveIn(String folder) {
    return home().isEmpty() || home().equals(folder);
  }

  public boolean saysRunning() {
    return json.path("gateway_running").asBoolean();
  }

  /** Whether the server has no record of any gateway in its home. */
  public boolean saysNeverStarted() {
    return !saysRunning() && json.path("gateway_state").isNull();
  }

  /** For how many seconds the state file has not been refreshed, once that is too long. */
  public OptionalLong staleSeconds() {
    JsonNode stale = json.path("gateway_heartbeat_stale_s");
    return stale.isNumber() ? OptionalLong.of(stale.asInt()) : OptionalLong.empty();
  }

  ProcessPresence presence() {
    return saysRunning()
        ? new ProcessPresence.Alive(RecordFields.count(json, "gateway_pid"), false)
        : new ProcessPresence.Gone(false);
  }

  /** The link and the chat backend, as far as this answer proves them. */
  public List<ComponentStatus> statuses() {
    String version = RecordFields.line(json, "version");
    var answered =
        List.of(new Evidence(ROUTE, ("Hermes " + version).strip() + " answered.", Duration.ZERO));
    var link =
        new ComponentStatus(
            Component.LINK, HealthLevel.RUNNING, "The server answers.", answered, "");
    if (notReady().isPresent()) {
      var waiting =
          new ComponentStatus(
              Component.CHAT_BACKEND, HealthLevel.STARTING, "It is not ready.", answered, "");
      return List.of(link, waiting);
    }
    JsonNode storage = json.path("components").path("storage");
    if (RecordFields.line(storage, "status").equals("degraded")) {
      String cause =
          ("It cannot use its store of chats. " + RecordFields.line(storage, "reason")).strip();
      String advice = "On the gateway's machine, run “hermes doctor”.";
      return List.of(
          link,
          new ComponentStatus(
              Component.CHAT_BACKEND, HealthLevel.DEGRADED, cause, answered, advice));
    }
    return List.of(
        link,
        new ComponentStatus(
            Component.CHAT_BACKEND, HealthLevel.RUNNING, "It answers.", answered, ""));
  }
}
