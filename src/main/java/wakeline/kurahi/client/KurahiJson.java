package wakeline.kurahi.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import wakeline.net.SizeLimits;

/** Bounded reading of JSON, and of the parts of JSON5 that people use in {@code kolo.json}. */
public final class KurahiJson {
  private static final int MAX_QUOTED_CHARS = 300;
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(
                  JsonReadFeature.ALLOW_JAVA_COMMENTS,
                  JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                  JsonReadFeature.ALLOW_SINGLE_QUOTES,
                  JsonReadFeature.ALLOW_TRAILING_COMMA)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(SizeLimits.MAX_DEPTH).build())
              .build());

  private KurahiJson() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** The missing node stands for text that cannot be read: the parser's message would quote it. */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** The gateway's words, cut to one short line that can be shown and logged. */
  public static String quote(String words) {
    String line = words.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.length() > MAX_QUOTED_CHARS ? line.substring(0, MAX_QUOTED_CHARS) + "…" : line;
  }
}
