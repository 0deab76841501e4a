package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import wakeline.link.CallResult;

/** Errors that share a code and differ in {@code data.reason}, as nearly all canonical ones do. */
final class Refusals {
  static final String NOT_FOUND = "not_found";
  static final String STALE = "stale_generation";
  static final String DENIED = "permission_denied";
  static final String OTHER_PROFILE = "profile_mismatch";
  static final String BUSY = "session_busy";
  static final String QUEUE_FULL = "queue_full";
  static final String DRAINING = "runtime_draining";
  static final String UNSUPPORTED = "unsupported_command";
  static final String NO_STORAGE = "storage_unavailable";
  static final String INVALID = "invalid_params";
  static final String OVERTAKEN = "revision_conflict";

  /** {@code hermes serve} passed a prompt to the gateway that owns the chat, and heard nothing. */
  static final String OWNER_UNCONFIRMED = "SESSION_OWNER_UNCONFIRMED";

  private static final Set<Integer> CODES = Set.of(4001, 5001);
  private static final String PARAMETERS = "unknown or missing parameters";
  private static final String THEN = ": ";

  private Refusals() {}

  /** The words for an error of any dialect. A reason leads them, where {@link #reason} finds it. */
  static String message(JsonNode error) {
    String reason = Json.text(error.path("data"), "reason");
    String message = error.isTextual() ? error.asText() : Json.text(error, "message");
    if (reason.equals(OWNER_UNCONFIRMED)) {
      return reason;
    }
    if (reason.isEmpty() || !CODES.contains(error.path("code").asInt())) {
      return message;
    }
    JsonNode fields = error.at("/data/fields");
    if (!fields.isEmpty()) {
      return reason + THEN + PARAMETERS + " " + fields;
    }
    String more = message.equals(reason) ? Json.text(error.path("data"), "detail") : message;
    return more.isEmpty() ? reason : reason + THEN + more;
  }

  /** Empty unless the call was refused for a stated reason. */
  static String reason(CallResult<?> outcome) {
    return outcome instanceof CallResult.Rejected<?> no && CODES.contains(no.code())
        ? no.message().split(THEN, 2)[0]
        : "";
  }

  /** Whether the call was refused for which parameters it had, and not for their values. */
  static boolean namesParameters(CallResult.Rejected<?> no) {
    return no.message().startsWith(INVALID + THEN + PARAMETERS);
  }

  /** A call that names an execution is too late once that one is over. */
  static CallResult<Boolean> falseIfStale(CallResult<Boolean> outcome) {
    return reason(outcome).equals(STALE) ? new CallResult.Ok<>(false) : outcome;
  }
}
