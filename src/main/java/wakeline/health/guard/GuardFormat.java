package wakeline.health.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.io.UserFacingException;

/**
 * The JSON of the state file and the audit log. Other tools read both, so fields are only added.
 */
public final class GuardFormat {
  static final int VERSION = 1;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** The file is from a later Wakeline, and must be left as it is. */
  static final class TooNewException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private GuardFormat() {}

  /** One line of the audit log, without its end. */
  public static String line(AuditEntry entry) {
    return JSON.createObjectNode()
        .put("version", VERSION)
        .put("at", time(entry.at()))
        .put("target", entry.target())
        .put("action", entry.action().key())
        .put("failures", entry.failures())
        .put("text", entry.text())
        .toString();
  }

  /** Empty for a line that was cut off, or that a later Wakeline wrote. */
  static Optional<AuditEntry> entry(String line) {
    try {
      JsonNode json = JSON.readTree(line);
      return Optional.of(
              new AuditEntry(
                  Instant.parse(json.path("at").asText()),
                  json.path("target").asText(),
                  Action.valueOf(constant(json.path("action"))),
                  json.path("failures").asInt(),
                  json.path("text").asText()))
          .filter(_ -> json.path("version").asInt() == VERSION);
    } catch (IOException | DateTimeException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  static String state(Map<String, TargetState> states, Duration interval) {
    ObjectNode state = JSON.createObjectNode().put("version", VERSION);
    state.put("interval_s", interval.toMillis() / 1000.0);
    ObjectNode targets = state.putObject("targets");
    states.forEach(
        (name, targetState) -> {
          ObjectNode target = targets.putObject(name);
          target.put("ok", targetState.ok()).put("failures", targetState.failures());
          targetState.last().problems().forEach(target.putArray("problems")::add);
          target
              .put("at", time(targetState.at()))
              .put(
                  "finding",
                  targetState.last().kind().name().toLowerCase(Locale.ROOT).replace('_', '-'))
              .put("strikes", targetState.strikes())
              .put("escalated", targetState.escalated())
              .put("restarts", targetState.restarts().count())
              .put(
                  "last_restart", targetState.restarts().last().map(GuardFormat::time).orElse(null))
              .put("gave_up", targetState.restarts().gaveUp());
          targetState.runElsewhere().ifPresent(by -> target.put("run_elsewhere", by));
        });
    return state.toPrettyString() + "\n";
  }

  static Map<String, TargetState> states(byte[] file) throws IOException {
    JsonNode state = JSON.readTree(file);
    if (state.path("version").asInt() > VERSION) {
      throw new TooNewException();
    }
    if (state.path("version").asInt() != VERSION || !state.path("targets").isObject()) {
      throw new UserFacingException("not a state file");
    }
    var states = new LinkedHashMap<String, TargetState>();
    try {
      state.path("targets").forEachEntry((name, target) -> states.put(name, targetState(target)));
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new UserFacingException("a bad value", e);
    }
    return states;
  }

  private static TargetState targetState(JsonNode target) {
    return new TargetState(
        new CheckResult(
            CheckResult.Kind.valueOf(constant(target.path("finding"))),
            target.path("problems").valueStream().map(JsonNode::asText).toList()),
        Instant.parse(target.path("at").asText()),
        Math.max(0, target.path("failures").asInt()),
        Math.max(0, target.path("strikes").asInt()),
        target.path("escalated").asBoolean(),
        new TargetState.Restarts(
            Math.max(0, target.path("restarts").asInt()),
            Optional.ofNullable(target.path("last_restart").textValue()).map(Instant::parse),
            target.path("gave_up").asBoolean()),
        Optional.ofNullable(target.path("run_elsewhere").textValue()));
  }

  private static String constant(JsonNode key) {
    return key.asText().toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.MILLIS).toString();
  }
}
