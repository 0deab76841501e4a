package wakeline.kurahi.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.link.CallResult;
import wakeline.link.WireProtocol;

/** Kurahi's framing: requests, responses and events, with string ids. It is not JSON-RPC. */
public final class KurahiProtocol implements WireProtocol {
  static final int VERSION = 3;

  /** The handshake uses this as both its method and its id. */
  static final String CONNECT = "connect";

  /** Kurahi's error codes are words, and a single one covers every refusal that matters here. */
  private static final int NO_CODE = 0;

  @Override
  public Inbound decode(String text) {
    JsonNode frame = Json.parse(text);
    return switch (frame.path("type").asText()) {
      case "event" -> new Push(frame);
      case "res" -> response(frame);
      default -> new Malformed("it is neither an event nor a reply");
    };
  }

  @Override
  public String call(long id, String method, JsonNode params) {
    return request(String.valueOf(id), method, params);
  }

  /** Node answers a WebSocket ping on its event loop, so that alone shows a frozen gateway. */
  @Override
  public String ping(long number) {
    throw new UnsupportedOperationException("Kurahi's greeting announces no heartbeat");
  }

  static String request(String id, String method, JsonNode params) {
    ObjectNode frame = Json.object().put("type", "req").put("id", id).put("method", method);
    return frame.set("params", params).toString();
  }

  private static Inbound response(JsonNode frame) {
    String id = frame.path("id").asText();
    JsonNode payload = frame.path("payload");
    if (id.equals(CONNECT) && payload.path("type").asText().equals("hello-ok")) {
      return new Greeting(false, payload);
    }
    if (!id.matches("\\d{1,18}")) {
      return new Malformed("it answers no call of ours");
    }
    return new Reply(
        Long.parseLong(id),
        frame.path("ok").booleanValue()
            ? new CallResult.Ok<>(payload)
            : new CallResult.Rejected<>(NO_CODE, reason(frame.path("error"))));
  }

  private static String reason(JsonNode error) {
    String issues = issues(error.at("/details/issues"));
    return UntrustedText.oneLine(
        error.path("message").asText() + (issues.isEmpty() ? "" : ": " + issues));
  }

  /** Returns the schema's objections to a config, key by key. */
  public static String issues(JsonNode issues) {
    return issues
        .valueStream()
        .map(issue -> (issue.path("path").asText() + " " + issue.path("message").asText()).strip())
        .collect(joining("; "));
  }
}
