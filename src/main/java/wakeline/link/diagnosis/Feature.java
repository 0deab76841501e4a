package wakeline.link.diagnosis;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import wakeline.link.diagnosis.FeatureReport.Result;
import wakeline.link.diagnosis.FeatureReport.Row;

/**
 * Pairs a feature with the read-only call that it depends on.
 *
 * @param call as the report shows it, with no id or path in it
 * @param required whether every supported gateway has it
 * @param fields JSON pointers to what Wakeline reads in the answer. One that goes through the first
 *     element of a list, as in {@code /rows/0/id}, is not checked while the list is empty.
 */
public record Feature(String name, String call, boolean required, List<String> fields) {
  private static final String FIRST = "/0/";

  public static Feature required(String name, String call, String... fields) {
    return new Feature(name, call, true, List.of(fields));
  }

  public static Feature optional(String name, String call, String... fields) {
    return new Feature(name, call, false, List.of(fields));
  }

  /** Checks that a reply has every field that Wakeline reads. */
  public Row evaluate(JsonNode answer) {
    Optional<String> missing = fields.stream().filter(field -> !has(answer, field)).findFirst();
    return missing
        .map(field -> failed("the answer lacks " + field))
        .orElseGet(() -> new Row(name, call, Result.WORKS, ""));
  }

  public Row notOffered(String code) {
    return new Row(name, call, required ? Result.FAILED : Result.ABSENT, code);
  }

  public Row untried(String reason) {
    return new Row(name, call, Result.UNTRIED, reason);
  }

  public Row failed(String reason) {
    return new Row(name, call, Result.FAILED, reason);
  }

  private static boolean has(JsonNode answer, String field) {
    int first = field.indexOf(FIRST);
    JsonNode list = answer.at(first < 0 ? field : field.substring(0, first));
    return (first >= 0 && list.isArray() && list.isEmpty()) || !answer.at(field).isMissingNode();
  }
}
