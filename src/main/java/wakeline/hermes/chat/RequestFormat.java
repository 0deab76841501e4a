package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;
import wakeline.hermes.wire.HermesJson;

/**
 * The fields of approvals and questions, which are the same as an event and as a server request.
 */
final class RequestFormat {
  private RequestFormat() {}

  static String wireName(Choice choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  static Request.Approval approval(String id, JsonNode fields) {
    List<String> offered = texts(fields.path("choices"));
    List<Choice> choices =
        Stream.of(Choice.values())
            .filter(
                choice ->
                    choice == Choice.DENY
                        || (offered.isEmpty()
                            ? choice != Choice.ALWAYS
                                || fields.path("allow_permanent").booleanValue()
                            : offered.contains(wireName(choice))))
            .toList();
    return new Request.Approval(
        id,
        HermesJson.text(fields, "command"),
        HermesJson.text(fields, "description"),
        choices,
        true);
  }

  /** The earlier form has one question, with no id, in the request's own fields. */
  static Request.Questions questions(String id, JsonNode fields) {
    Stream<JsonNode> questions =
        fields.path("questions").isEmpty()
            ? Stream.of(fields)
            : fields.path("questions").valueStream();
    return new Request.Questions(
        id,
        questions
            .map(
                question ->
                    new Request.Question(
                        HermesJson.text(question, "qid"),
                        HermesJson.text(question, "question"),
                        texts(question.path("choices")),
                        question.path("multi_select").booleanValue()))
            .toList());
  }

  /** An answer is always a string, so several picks travel as a JSON array inside one. */
  static String answer(Request.Question question, List<String> picks) {
    if (!question.multiple() || picks.isEmpty()) {
      return String.join(", ", picks);
    }
    ArrayNode array = HermesJson.object().arrayNode();
    picks.forEach(array::add);
    return array.toString();
  }

  static Request.Secret sudo(String id, JsonNode fields) {
    return new Request.Secret(id, "", HermesJson.text(fields, "command"));
  }

  /** Never without a name, which would make it read as the sudo password. */
  static Request.Secret secret(String id, JsonNode fields) {
    String name = HermesJson.text(fields, "env_var");
    return new Request.Secret(
        id, name.isEmpty() ? "a secret" : name, HermesJson.text(fields, "prompt"));
  }

  static Request.Unanswerable unsupported(String id, String kind) {
    return new Request.Unanswerable(
        id, "Hermes is asking for “" + kind + "”, which Wakeline cannot answer.");
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().filter(JsonNode::isTextual).map(JsonNode::asText).toList();
  }
}
