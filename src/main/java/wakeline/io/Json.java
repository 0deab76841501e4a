package wakeline.io;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The one JSON mapper. Input is bounded, and a field that is absent, null or of an unusable type
 * reads as empty, because gateways of many versions must stay readable.
 */
public final class Json {
  public static final int MAX_DEPTH = 200;
  private static final int MAX_STRING_CHARS = 64 << 20;
  private static final JsonSetter.Value EMPTY_IF_ABSENT =
      JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP);

  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  // Python writes NaN and Infinity bare.
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxStringLength(MAX_STRING_CHARS)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .withConfigOverride(String.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT))
          .withConfigOverride(List.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT))
          .withConfigOverride(Map.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT))
          .enable(DeserializationFeature.ACCEPT_EMPTY_STRING_AS_NULL_OBJECT)
          .addModule(new LenientJsonModule())
          .build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Returns a reader for callers that need other features, or the position of a syntax error. */
  public static ObjectReader reader() {
    return MAPPER.reader();
  }

  /** Returns a writer that gives record components in snake_case. */
  public static ObjectWriter writer() {
    return MAPPER.writer();
  }

  /**
   * Returns the missing node if the text is not JSON or is nested too deeply. The parser's message
   * is dropped because it quotes the input, which may be chat text or a secret.
   */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** Parses a file's bytes as {@link #parse(String)} does. Jackson detects the encoding. */
  public static JsonNode parse(byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  /**
   * Reads an object's snake_case fields into a record. Without a usable value, a string, list or
   * map is empty, a primitive is zero or false, and any other component is null.
   */
  public static <T extends Record> T read(JsonNode node, Class<T> type) {
    return MAPPER.convertValue(node.isObject() ? node : object(), type);
  }

  /** Returns the first of the fields that holds some text, or else the empty string. */
  public static String text(JsonNode node, String... fields) {
    for (String field : fields) {
      JsonNode value = node.path(field);
      if (value.isTextual() && !value.asText().isEmpty()) {
        return value.asText();
      }
    }
    return "";
  }
}
