package wakeline.hermes.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Errors that share a code and differ in {@code data.reason}, as nearly all canonical ones do. */
public final class ErrorReasons {
  public static final String NOT_FOUND = "not_found";
  public static final String STALE = "stale_generation";
  public static final String DENIED = "permission_denied";
  public static final String OTHER_PROFILE = "profile_mismatch";
  public static final String BUSY = "session_busy";
  public static final String QUEUE_FULL = "queue_full";
  public static final String DRAINING = "runtime_draining";
  public static final String UNSUPPORTED = "unsupported_command";
  public static final String NO_STORAGE = "storage_unavailable";
  public static final String INVALID = "invalid_params";
  public static final String REVISION_CONFLICT = "revision_conflict";

  /** {@code hermes serve} passed a prompt to the gateway that owns the chat, and got no reply. */
  public static final String OWNER_UNCONFIRMED = "SESSION_OWNER_UNCONFIRMED";

  private static final Set<Integer> CODES = Set.of(4001, 5001);
  private static final String PARAMETERS = "unknown or missing parameters";
  private static final String SEPARATOR = ": ";

  private ErrorReasons() {}

  /** Returns an error's text, which starts with the reason so that {@link #reason} can find it. */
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
      return reason + SEPARATOR + PARAMETERS + " " + fields;
    }
    String more = message.equals(reason) ? Json.text(error.path("data"), "detail") : message;
    return more.isEmpty() ? reason : reason + SEPARATOR + more;
  }

  /** Returns the empty string unless the call was refused for a stated reason. */
  public static String reason(CallResult<?> result) {
    return result instanceof CallResult.Rejected<?> rejected && CODES.contains(rejected.code())
        ? rejected.message().split(SEPARATOR, 2)[0]
        : "";
  }

  /** Returns whether the call was refused for the names of its parameters, not for their values. */
  public static boolean namesParameters(CallResult.Rejected<?> rejected) {
    return rejected.message().startsWith(INVALID + SEPARATOR + PARAMETERS);
  }
}
