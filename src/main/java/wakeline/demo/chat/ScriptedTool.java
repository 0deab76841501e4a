package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import wakeline.demo.wire.DemoJson;

/** A tool that asks the user something, and computes its result from the answer. */
record ScriptedTool(
    String name,
    String context,
    ObjectNode args,
    String requestMethod,
    ObjectNode requestParams,
    Function<JsonNode, Result> onAnswer) {
  /** The model says the message next. A remembered answer holds for the rest of the session. */
  record Result(ObjectNode result, String message, boolean remembered) {}

  private static final String COMMAND = "rm -rf /tmp/wakeline-demo-scratch";
  private static final String QUESTION = "Which colour?";
  private static final List<String> COLOURS = List.of("red", "blue");

  /** Hermes adds this to the first choice, and takes it off the answer. */
  private static final String RECOMMENDED = " (Recommended)";

  /** Asks for approval of a command. Nothing is run, whatever the answer. */
  static ScriptedTool terminal() {
    ObjectNode request =
        object("choices", List.of("once", "session", "always", "deny"))
            .put("request_id", DemoJson.randomHex(32))
            .put("command", COMMAND)
            .put("description", "recursive delete")
            .put("allow_permanent", true)
            .put("allow_session", true);
    return new ScriptedTool(
        "terminal",
        COMMAND,
        object("command", COMMAND),
        "approval",
        request,
        ScriptedTool::decided);
  }

  /** Asks for a password, and looks only at whether there is one. */
  static ScriptedTool sudo() {
    ObjectNode args = object("command", "sudo true");
    return new ScriptedTool(
        "terminal", "sudo true", args, "sudo", args.deepCopy(), ScriptedTool::disclosed);
  }

  static ScriptedTool secret() {
    ObjectNode request =
        object("env_var", "DEMO_KEY", "prompt", "Type anything. The demo drops it.");
    return new ScriptedTool(
        "skill_view",
        "needs-key",
        object("name", "needs-key"),
        "secret",
        request,
        ScriptedTool::disclosed);
  }

  private static Result disclosed(JsonNode answer) {
    boolean given = !answer.path("value").asText().isEmpty();
    return new Result(
        object("success", given), given ? "The command ran." : "The command was not run.", false);
  }

  static ScriptedTool clarify() {
    ObjectNode args =
        object("questions", List.of(object("question", QUESTION, "choices", COLOURS)));
    List<String> shown = List.of(COLOURS.getFirst() + RECOMMENDED, COLOURS.getLast());
    ObjectNode question =
        object("qid", "q0", "question", QUESTION, "choices", shown, "multi_select", false);
    return new ScriptedTool(
        "clarify",
        QUESTION,
        args,
        "clarify",
        object("questions", List.of(question)),
        ScriptedTool::answered);
  }

  private static Result decided(JsonNode answer) {
    String choice = answer.path("choice").asText();
    if (Set.of("once", "session", "always").contains(choice)) {
      return new Result(
          object("output", "", "exit_code", 0, "error", null),
          "The command ran.",
          !choice.equals("once"));
    }
    ObjectNode blocked =
        object(
            "output", "", "exit_code", -1, "status", "blocked", "error", "BLOCKED: not approved.");
    return new Result(blocked, "The command was not run.", false);
  }

  private static Result answered(JsonNode answer) {
    String colour = answer.at("/answers/q0").asText("").replace(RECOMMENDED, "").strip();
    boolean given = !colour.isEmpty();
    ObjectNode response =
        object("question", QUESTION, "choices_offered", COLOURS)
            .put("status", given ? "answered" : "unanswered")
            .put("user_response", given ? colour : null);
    ObjectNode result =
        object(
            "responses",
            List.of(response),
            "outcome",
            answer.has("answers") ? "submitted" : "cancelled");
    return new Result(result, "You chose " + (given ? colour : "nothing") + ".", false);
  }
}
