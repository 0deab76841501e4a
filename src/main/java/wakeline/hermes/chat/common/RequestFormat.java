package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;
import wakeline.io.Json;

/** Reads approvals and questions, whose fields are the same in events and in server requests. */
public final class RequestFormat {
  private record Approval(
      String command, String description, List<String> choices, boolean allowPermanent) {
    boolean offers(Choice choice) {
      return choices.isEmpty()
          ? choice != Choice.ALWAYS || allowPermanent
          : choice == Choice.DENY || choices.contains(wireName(choice));
    }
  }

  private record Question(String qid, String question, List<String> choices, boolean multiSelect) {}

  private RequestFormat() {}

  public static String wireName(Choice choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  public static Request.Approval approval(String id, JsonNode fields) {
    Approval approval = Json.read(fields, Approval.class);
    List<Choice> choices = Stream.of(Choice.values()).filter(approval::offers).toList();
    return new Request.Approval(id, approval.command(), approval.description(), choices, true);
  }

  /** The earlier form has one question, with no id, in the request's own fields. */
  public static Request.Questions questions(String id, JsonNode fields) {
    Stream<JsonNode> questions =
        fields.path("questions").isEmpty()
            ? Stream.of(fields)
            : fields.path("questions").valueStream();
    return new Request.Questions(
        id,
        questions
            .map(node -> Json.read(node, Question.class))
            .map(
                it -> new Request.Question(it.qid(), it.question(), it.choices(), it.multiSelect()))
            .toList());
  }

  /** An answer is always a string, so several picks travel as a JSON array inside one. */
  public static String answer(Request.Question question, List<String> picks) {
    if (!question.multiple() || picks.isEmpty()) {
      return String.join(", ", picks);
    }
    ArrayNode array = Json.object().arrayNode();
    picks.forEach(array::add);
    return array.toString();
  }

  public static Request.Secret sudo(String id, JsonNode fields) {
    return new Request.Secret(id, "", Json.text(fields, "command"));
  }

  /** A secret always gets a name, because one without a name stands for the sudo password. */
  public static Request.Secret secret(String id, JsonNode fields) {
    String name = Json.text(fields, "env_var");
    return new Request.Secret(id, name.isEmpty() ? "a secret" : name, Json.text(fields, "prompt"));
  }

  public static Request.Unanswerable unsupported(String id, String kind) {
    return new Request.Unanswerable(
        id, "Hermes is asking for “" + kind + "”, which Wakeline cannot answer.");
  }
}
