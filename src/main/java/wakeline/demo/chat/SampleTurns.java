package wakeline.demo.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The turns that show what a transcript can hold. Their tools and figures are made up. */
final class SampleTurns {
  private static final String THOUGHT =
      "The user wants a tour. I will make a plan, run one command, and answer in Markdown.";
  private static final String COMMAND = "echo Hello from the shell";
  private static final int REPEATS = 20;
  private static final int RETRIES = 2000;

  private SampleTurns() {}

  static TurnScript tour() {
    ObjectNode plan =
        object(
            "todos",
            List.of(
                object("id", "1", "content", "Make a plan", "status", "completed"),
                object("id", "2", "content", "Show some Markdown", "status", "in_progress"),
                object("id", "3", "content", "Wait for questions", "status", "pending")));
    ObjectNode output = object("output", "Hello from the shell", "exit_code", 0, "error", null);
    ObjectNode usage =
        object("total", 26_400, "context_used", 24_000, "context_max", 200_000, "cost_usd", 0.08);
    return new TurnScript.Steps(
        List.of(
            new TurnScript.Think(tokens(THOUGHT)),
            new TurnScript.RunTool("todo_list", "planning 3 task(s)", plan, plan),
            new TurnScript.RunTool("terminal", COMMAND, object("command", COMMAND), output),
            new TurnScript.ReportUsage(usage),
            TurnScript.say(tokens(markdown()))));
  }

  static TurnScript chart() {
    return TurnScript.say(
        tokens(
            """
        The disk has filled up steadily this week.

        MEDIA:~/reports/disk-use.png

        At the mean rate $r$, it is full in under four days:

        $$t = \\frac{100 - 78}{r} \\approx 3.6, \\qquad r = \\frac{1}{6}\\sum_{i=1}^{6} (u_{i+1} - u_i)$$

        A larger disk costs $5 now and $12 later. Here are the figures:

        MEDIA:~/reports/disk-use.csv"""));
  }

  /** Streams a long answer at about 200 tokens a second. */
  static TurnScript flood() {
    return new TurnScript.Say(
        tokens((markdown() + "\n\n").repeat(REPEATS).strip()), Duration.ofMillis(5));
  }

  /** Repeats a failing command for over half an hour. */
  static TurnScript retryLoop() {
    String command = "curl https://example.com/report";
    ObjectNode refusal = object("output", "Connection refused", "exit_code", 7, "error", null);
    var attempt =
        new TurnScript.Steps(
            List.of(
                new TurnScript.RunTool("terminal", command, object("command", command), refusal),
                new TurnScript.Say(List.of("Trying again."), Duration.ofSeconds(1))));
    List<TurnScript> steps = new ArrayList<>(Collections.nCopies(RETRIES, attempt));
    steps.add(TurnScript.say(List.of("I give up.")));
    return new TurnScript.Steps(steps);
  }

  private static List<String> tokens(String text) {
    return List.of(text.split("(?<=\\S)(?=\\s)", -1));
  }

  private static String markdown() {
    try (InputStream text = SampleTurns.class.getResourceAsStream("/wakeline/demo/showcase.md")) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
