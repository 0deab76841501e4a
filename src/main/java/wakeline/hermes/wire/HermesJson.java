package wakeline.hermes.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import wakeline.net.SizeLimits;

/** Bounded JSON reading that treats an absent field, a null and a wrong type alike. */
public final class HermesJson {
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  // Python writes NaN and Infinity bare.
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(SizeLimits.MAX_DEPTH)
                          .maxStringLength(SizeLimits.MAX_INBOUND_BYTES)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private HermesJson() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** The parsed text, or the missing node if it is not JSON or is nested too deeply. */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      // Its message quotes the input, which may be chat text or a config file.
      return MissingNode.getInstance();
    }
  }

  /** The first of the fields that holds some text, or else the empty string. */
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
