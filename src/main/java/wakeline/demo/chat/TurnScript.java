package wakeline.demo.chat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes what the scripted model does with a prompt. */
sealed interface TurnScript {
  /** Streams the pieces, one to a delta. */
  record Say(List<String> pieces, Duration gap) implements TurnScript {}

  /** Streams the preamble, calls a tool that asks the user, and reports its result. */
  record AskTool(List<String> preamble, ScriptedTool tool) implements TurnScript {}

  record Fail() implements TurnScript {}

  /** Plays these in order. Only the last one may end the turn. */
  record Steps(List<TurnScript> steps) implements TurnScript {}

  /** Streams the pieces as reasoning. */
  record Think(List<String> pieces) implements TurnScript {}

  /** Calls a tool that needs no answer from the user. */
  record RunTool(String name, String context, ObjectNode args, ObjectNode result)
      implements TurnScript {}

  /** Reports the chat's usage. */
  record ReportUsage(ObjectNode usage) implements TurnScript {}

  Pattern COUNT = Pattern.compile("count to 0*(\\d{1,9})");
  int MAX_COUNT = 100_000;
  String TOUR =
      "This is a demo, so my answers are scripted and no command is ever run. Try “count to 200” and cut the connection while I count,"
          + " “delete the scratch folder” to see an approval, “ask me something” to get a question,"
          + " “show off” for Markdown and tools, “draw a chart” for a picture and a file, “get stuck” for a turn that gets nowhere, or “fail now” to see an error.";

  static TurnScript of(String prompt) {
    String lower = prompt.toLowerCase(Locale.ROOT);
    Matcher count = COUNT.matcher(lower);
    if (count.find()) {
      int last = Math.min(Integer.parseInt(count.group(1)), MAX_COUNT);
      return new Say(
          IntStream.rangeClosed(1, last).mapToObj(n -> n == 1 ? "1" : " " + n).toList(),
          Duration.ofMillis(lower.contains("fast") ? 5 : 50));
    }
    if (lower.contains("show off")) {
      return SampleTurns.tour();
    }
    if (lower.contains("draw a chart")) {
      return SampleTurns.chart();
    }
    if (lower.contains("report on the disk")) {
      return new Say(
          List.of("The disk is 78% full, which is 2% more than last week."), Duration.ofMillis(10));
    }
    if (lower.contains("long answer")) {
      return SampleTurns.flood();
    }
    if (lower.contains("get stuck")) {
      return SampleTurns.retryLoop();
    }
    if (lower.contains("delete")) {
      return new AskTool(List.of("Let me check."), ScriptedTool.terminal());
    }
    if (lower.contains("ask me")) {
      return new AskTool(List.of(), ScriptedTool.clarify());
    }
    if (lower.contains("use sudo")) {
      return new AskTool(List.of(), ScriptedTool.sudo());
    }
    if (lower.contains("need a key")) {
      return new AskTool(List.of(), ScriptedTool.secret());
    }
    if (lower.contains("fail now")) {
      return new Fail();
    }
    return new Say(
        Stream.concat(Stream.of("You said: " + prompt + "\n\n"), Stream.of(TOUR.split("(?= )", -1)))
            .toList(),
        Duration.ofMillis(10));
  }

  static Say say(List<String> pieces) {
    return new Say(pieces, Duration.ofMillis(10));
  }
}
