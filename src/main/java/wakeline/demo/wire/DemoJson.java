package wakeline.demo.wire;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Clock;

/** Builds the JSON, ids and times that the gateway sends and stores. */
public final class DemoJson {
  /** The demo follows the behaviour of this Hermes release. */
  public static final String VERSION = "0.22.2";

  public static final String MODEL = "scripted-demo";

  /**
   * Unlike the client's mapper, it is as strict as Hermes, and stored chats have camelCase names.
   */
  public static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final SecureRandom RANDOM = new SecureRandom();

  private DemoJson() {}

  /** Builds an object from alternating names and values. */
  public static ObjectNode object(@Nullable Object... fields) {
    ObjectNode node = MAPPER.createObjectNode();
    for (int i = 0; i < fields.length; i += 2) {
      node.set(String.valueOf(fields[i]), MAPPER.valueToTree(fields[i + 1]));
    }
    return node;
  }

  public static ObjectNode event(ObjectNode params) {
    return object("jsonrpc", "2.0", "method", "event", "params", params);
  }

  /** Applies Python's rules of truth, by which Hermes reads every flag. */
  public static boolean isTruthy(JsonNode value) {
    if (value.isTextual()) {
      return !value.asText().isEmpty();
    }
    return value.isContainerNode() ? !value.isEmpty() : value.asDouble() != 0;
  }

  public static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }

  public static double now(Clock clock) {
    return clock.wall().toEpochMilli() / 1000.0;
  }

  public static String randomHex(int digits) {
    byte[] bytes = new byte[digits / 2];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
