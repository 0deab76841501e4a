package wakeline.hermes.diagnosis;

import static wakeline.link.diagnosis.Feature.optional;
import static wakeline.link.diagnosis.Feature.required;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.io.Json;
import wakeline.link.diagnosis.Feature;
import wakeline.link.diagnosis.FeatureReport;
import wakeline.link.diagnosis.FeatureReport.Row;
import wakeline.link.diagnosis.FeatureSocket;
import wakeline.net.ConnectFailureException;

/**
 * Tries each read-only call that Wakeline makes to Hermes. Resuming a chat is left out: on 0.19
 * that takes its events away from whichever client has it open.
 */
public final class HermesFeatureCheck {

  private static final Pattern VERSION = Pattern.compile("\\d[\\w.+-]{0,30}");

  /** These statuses mean that Hermes has no such route, or that its settings disable it. */
  private static final Set<Integer> NOT_OFFERED = Set.of(403, 404, 405, 409);

  private final FeatureSocket socket;
  private final HermesRest rest;
  private final String profile;
  private final List<Row> rows = new ArrayList<>();

  private HermesFeatureCheck(FeatureSocket socket, HermesRest rest, String profile) {
    this.socket = socket;
    this.rest = rest;
    this.profile = profile;
  }

  /**
   * Blocks until every call has been tried.
   *
   * @param rest scoped to the same profile
   * @param profile empty for the gateway's own
   */
  public static FeatureReport check(FeatureSocket socket, HermesRest rest, String profile)
      throws IOException {
    return new HermesFeatureCheck(socket, rest, profile).check();
  }

  private FeatureReport check() throws IOException {
    Dialect dialect = Dialect.of(socket.greeting());
    checkChat(dialect);
    checkHistory();
    checkSettings();
    checkJobs();
    String version = Json.text(checkHealth(), "version");
    return new FeatureReport(
        "Hermes %s, %s dialect"
            .formatted(
                VERSION.matcher(version).matches() ? version : "of unknown version",
                dialect.name().toLowerCase(Locale.ROOT)),
        List.copyOf(rows));
  }

  private void checkChat(Dialect dialect) throws IOException {
    boolean canonical = dialect == Dialect.CANONICAL;
    ObjectNode none = Json.object();
    if (canonical && !profile.isEmpty()) {
      none.put("profile", profile);
    }
    call(optional("Heartbeat", "gateway.ping"), Json.object());
    call(
        optional("Approvals by id", "client.capabilities"),
        Json.object().put("server_requests", true));
    if (canonical) {
      call(optional("Capabilities", "runtime.describe", "/capabilities"), Json.object());
    }
    call(
        required("Chat list", "session.list", canonical ? "/sessions" : "/sessions/0/id"),
        none.deepCopy().put("limit", 1));
    call(required("Running chats", "session.active_list", "/sessions"), none);
    callWithoutChat(required("Models", "model.options", "/providers"), none);
    callWithoutChat(required("Commands", "commands.catalog", "/pairs"), none);
    callWithoutChat(optional("Missed events", "session.events.since", "/events"), none);
  }

  private void checkHistory() {
    JsonNode chats =
        get(required("Stored chats", "/api/sessions", "/sessions/0/id"), "/api/sessions?limit=1");
    getOf(
        required("Chat history", "/api/sessions/ID/messages", "/messages/0/role"),
        chats.at("/sessions/0/id").asText(),
        "/api/sessions/%s/messages?limit=1");
    get(
        optional("Search", "/api/sessions/search", "/results"),
        "/api/sessions/search?limit=1&q=wakeline");
    get(optional("Profiles", "/api/profiles", "/profiles/0/name"));
  }

  private void checkSettings() {
    get(required("Settings", "/api/config"));
    get(required("Default settings", "/api/config/defaults", "/agent"));
    get(optional("Environment overrides", "/api/env"));
    String file = Json.text(get(optional("Settings file", "/api/config/raw", "/yaml")), "path");
    // Hermes withholds config.yaml from its file routes, and every home has this log.
    String log = file.replaceFirst("config\\.yaml$", "logs/errors.log");
    getOf(
        optional("Reading files as text", "/api/fs/read-text", "/text"),
        log,
        "/api/fs/read-text?path=%s");
    getOf(
        optional("Reading files as bytes", "/api/files/read", "/data_url"),
        log,
        "/api/files/read?path=%s");
  }

  private void checkJobs() {
    String current = Json.text(get(optional("Active profile", "/api/profiles/active")), "current");
    String own = current.isEmpty() || current.equals("custom") ? "default" : current;
    String scope = "profile=" + HermesRest.encode(profile.isEmpty() ? own : profile);
    JsonNode jobs =
        get(
            optional("Scheduled jobs", "/api/cron/jobs", "/0/id", "/0/schedule"),
            "/api/cron/jobs?" + scope);
    getOf(
        optional("Runs of a job", "/api/cron/jobs/ID/runs", "/runs"),
        jobs.at("/0/id").asText(),
        "/api/cron/jobs/%s/runs?limit=1&" + scope.replace("%", "%%"));
  }

  private JsonNode checkHealth() {
    get(required("Logs", "/api/logs", "/lines"), "/api/logs?file=gateway&lines=1");
    get(optional("Restart progress", "/api/actions/gateway-restart/status", "/running"));
    return get(required("Health", "/api/status", "/gateway_running"));
  }

  private void call(Feature feature, JsonNode params) throws IOException {
    call(feature, params, code -> feature.failed("error " + code));
  }

  private void call(Feature feature, JsonNode params, IntFunction<Row> refused) throws IOException {
    rows.add(
        socket.check(
            feature,
            params,
            refusal ->
                refusal.code() == ErrorCodes.UNKNOWN_METHOD
                    ? feature.notOffered("unknown method")
                    : refused.apply(refusal.code())));
  }

  /** Some versions answer only for an open chat, and their refusal still shows the method. */
  private void callWithoutChat(Feature feature, JsonNode params) throws IOException {
    call(
        feature,
        params,
        code -> feature.untried("it exists, and gave error " + code + " without a chat"));
  }

  private void getOf(Feature feature, String subject, String route) {
    if (subject.isEmpty()) {
      rows.add(feature.untried("there is none to read"));
    } else {
      get(feature, route.formatted(HermesRest.encode(subject)));
    }
  }

  private JsonNode get(Feature feature) {
    return get(feature, feature.call());
  }

  private JsonNode get(Feature feature, String route) {
    try {
      RestResponse response = rest.request("GET", route, null);
      String status = "HTTP " + response.status();
      if (NOT_OFFERED.contains(response.status())) {
        rows.add(feature.notOffered(status));
      } else if (response.failure().isPresent()) {
        rows.add(feature.failed(status));
      } else {
        rows.add(feature.evaluate(response.json()));
      }
      return response.json();
    } catch (ConnectFailureException _) {
      // The exception's message names the address, so it stays out of the report.
      rows.add(feature.failed("no answer came"));
      return MissingNode.getInstance();
    }
  }
}
