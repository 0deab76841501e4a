package wakeline.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the scripted model answers. The demo gateway follows the same script. */
final class ModelScript {
  sealed interface Answer {}

  record Say(List<String> deltas, Duration pause) implements Answer {
    Say(String text) {
      this(List.of(text), Duration.ZERO);
    }
  }

  record Call(String reasoning, String preamble, String tool, Map<String, ?> arguments)
      implements Answer {
    Call(String preamble, String tool, Map<String, ?> arguments) {
      this("", preamble, tool, arguments);
    }
  }

  record Fail() implements Answer {}

  /** The stream ends after this text, with no finish reason. */
  record BreakOff(String text) implements Answer {}

  private static final Pattern COUNT = Pattern.compile("count to (\\d{1,6})");

  private static final String GREETING = "Hello from the shell";

  private static final Call RETRY =
      new Call(
          "Trying again.",
          "terminal",
          Map.of("command", "sleep 0.5; date +'Refused at %T'; (exit 7)"));

  private ModelScript() {}

  /** The first answer of a turn. {@code tools} are those that the gateway offered. */
  static Answer open(String prompt, JsonNode tools, Path scratch) {
    String words = prompt.toLowerCase(Locale.ROOT);
    Matcher count = COUNT.matcher(words);
    if (count.find()) {
      return new Say(
          IntStream.rangeClosed(1, Integer.parseInt(count.group(1)))
              .mapToObj(n -> n == 1 ? "1" : " " + n)
              .toList(),
          Duration.ofMillis(words.contains("fast") ? 5 : 50));
    }
    if (words.contains("show off")) {
      return plan(tools);
    }
    if (words.contains("long answer")) {
      return new Say(SampleMarkdown.tokens(20), Duration.ofMillis(5));
    }
    if (words.contains("megabytes of markdown")) {
      String sample = SampleMarkdown.text() + "\n\n";
      // Hermes 0.22 cuts off a reply that repeats itself exactly, so each copy has a number.
      return new Say(
          IntStream.rangeClosed(1, 5_000_000 / sample.length())
              .mapToObj(n -> "Copy " + n + ".\n\n" + sample)
              .collect(Collectors.joining("", "", "That is all.")));
    }
    if (words.contains("say megabytes")) {
      return new Say(
          IntStream.range(0, 800_000).mapToObj(Integer::toString).collect(Collectors.joining(" ")));
    }
    if (words.contains("get stuck")) {
      return RETRY;
    }
    if (words.contains("delete")) {
      String quoted = "'" + scratch.toString().replace("'", "'\\''") + "'";
      return new Call("Let me check.", "terminal", Map.of("command", "rm -rf " + quoted));
    }
    if (words.contains("ask me")) {
      var question = Map.of("question", "Which colour?", "choices", List.of("red", "blue"));
      return new Call(
          "", "clarify", asksInBatches(tools) ? Map.of("questions", List.of(question)) : question);
    }
    if (words.contains("use sudo")) {
      // With that PATH, the only sudo is one that the test has put there.
      String command = "(PATH='" + scratch.toString().replace("'", "'\\''") + "'; sudo true)";
      return new Call("", "terminal", Map.of("command", command));
    }
    if (words.contains("need a key")) {
      return new Call("", "skill_view", Map.of("name", "needs-key"));
    }
    if (words.contains("start a server")) {
      return new Call(
          "",
          "terminal",
          Map.of(
              "command",
              "for n in $(seq 600); do echo Request $n; sleep 0.2; done",
              "background",
              true));
    }
    if (words.startsWith("hand over")) {
      return new Call(
          "",
          "delegate_task",
          Map.of("tasks", List.of(Map.of("goal", "Wait for the build to end"))));
    }
    if (words.startsWith("wait for the build")) {
      return new Call("", "terminal", Map.of("command", "sleep 100"));
    }
    if (words.startsWith("where are you")) {
      return new Call("", "terminal", Map.of("command", "pwd"));
    }
    if (words.contains("break off")) {
      return new BreakOff("The answer begins, and");
    }
    if (words.endsWith(" pause")) {
      return new Say(List.of("Wait."), Duration.ofSeconds(6));
    }
    if (words.contains("fail now")) {
      return new Fail();
    }
    return new Say(List.of("You said: ", prompt), Duration.ZERO);
  }

  /** The answer that follows a tool's result. */
  static Answer conclude(String tool, JsonNode result) {
    if (tool.equals("todo") || tool.equals("tool_call")) {
      return new Call("", "terminal", Map.of("command", "echo " + GREETING));
    }
    if (result.path("output").asText().equals(GREETING)) {
      return new Say(SampleMarkdown.tokens(1), Duration.ofMillis(5));
    }
    if (result.path("exit_code").asInt() == 7) {
      return RETRY;
    }
    if (tool.equals("clarify")) {
      return new Say("You chose " + result.findPath("user_response").asText("") + ".");
    }
    return new Say(
        result.path("exit_code").asInt(-1) == 0 ? "The command ran." : "The command was not run.");
  }

  /** Later releases rename the to-do tool, and offer it only through {@code tool_call}. */
  private static Call plan(JsonNode tools) {
    var todos =
        List.of(
            Map.of("id", "1", "content", "Make a plan", "status", "completed"),
            Map.of("id", "2", "content", "Show some Markdown", "status", "in_progress"),
            Map.of("id", "3", "content", "Wait for questions", "status", "pending"));
    String reasoning =
        "The user wants a tour. I will make a plan, run one command, and answer in Markdown.";
    Map<String, ?> arguments = Map.of("todos", todos);
    var deferred = Map.of("name", "todo_list", "arguments", arguments);
    return tools.findValuesAsText("name").contains("todo")
        ? new Call(reasoning, "", "todo", arguments)
        : new Call(reasoning, "", "tool_call", Map.of("calls", List.of(deferred)));
  }

  private static boolean asksInBatches(JsonNode tools) {
    return tools
        .valueStream()
        .map(tool -> tool.path("function"))
        .filter(function -> function.path("name").asText().equals("clarify"))
        .anyMatch(function -> function.at("/parameters/properties").has("questions"));
  }
}
