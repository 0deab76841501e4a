package wakeline.ui.chat.transcript;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.Entry;
import wakeline.chat.Todo;
import wakeline.loop.Durations;
import wakeline.ui.chat.transcript.Look.Kind;
import wakeline.ui.chat.transcript.Part.Phase;
import wakeline.ui.chat.transcript.Words.Ink;

/** Sets reasoning, tool calls and to-do lists: a head, and below an open one, ordinary lines. */
record Cards(int place, boolean open, Phase phase) {
  private static final String NO_RESULT =
      "Nothing is known of it. The gateway tells a result only while the call runs.";

  List<Line> reasoning(Entry.Reasoning thought) {
    String status = phase == Phase.GROWING ? "Thinking…" : length(thought.took());
    List<Line> lines = head(Feather.CPU, "Reasoning", "", status, false);
    if (open) {
      lines.addAll(Line.plain(Kind.CARD_TEXT, thought.text().strip()));
    }
    return lines;
  }

  List<Line> tool(Entry.Tool tool) {
    if (!tool.todos().isEmpty() && !tool.failed()) {
      return todos(tool.todos());
    }
    List<Line> lines =
        head(
            tool.failed() ? Feather.X_OCTAGON : Feather.TOOL,
            tool.name(),
            preview(tool),
            status(tool),
            tool.failed());
    if (open) {
      section(lines, "Arguments", tool.arguments().isEmpty() ? tool.detail() : tool.arguments());
      section(lines, "Result", tool.result());
      if (tool.result().isEmpty() && !tool.running()) {
        lines.addAll(Line.plain(Kind.CARD_LABEL, "Result"));
        lines.addAll(Line.plain(Kind.CARD_TEXT, tool.took().isZero() ? NO_RESULT : "No output."));
      }
    }
    return lines;
  }

  /** Hermes says "Running" of a command that waits for approval, too. The status knows better. */
  private static String preview(Entry.Tool tool) {
    return tool.detail().strip().replaceFirst("^Running ", "").replaceAll("\\s+", " ");
  }

  private String status(Entry.Tool tool) {
    if (tool.running()) {
      return phase == Phase.WAITING ? "Waiting for you" : "Running…";
    }
    if (tool.wasBlocked()) {
      return "Blocked";
    }
    String took = length(tool.took());
    if (tool.failed()) {
      return took.isEmpty() ? "Failed" : "Failed after " + took;
    }
    return took;
  }

  private List<Line> todos(List<Todo> todos) {
    long done = todos.stream().filter(it -> it.state() == Todo.State.COMPLETED).count();
    long wanted = todos.stream().filter(it -> it.state() != Todo.State.CANCELLED).count();
    List<Line> lines =
        head(Feather.LIST, "To-do list", "", done + " of " + wanted + " done", false);
    if (open) {
      todos.forEach(todo -> lines.addAll(Line.set(Look.of(Kind.CARD_ITEM), item(todo))));
    }
    return lines;
  }

  private static List<Span> item(Todo todo) {
    String text = todo.text();
    return switch (todo.state()) {
      case PENDING ->
          List.of(new Span.Marker("To do", Feather.SQUARE, "- [ ] "), Words.plain(text));
      case IN_PROGRESS ->
          List.of(
              new Span.Marker("In progress", Feather.ARROW_RIGHT_CIRCLE, "- [ ] "),
              Words.in(Ink.STRONG, text));
      case COMPLETED ->
          List.of(
              new Span.Marker("Done", Feather.CHECK_SQUARE, "- [x] "), Words.in(Ink.MUTED, text));
      case CANCELLED ->
          List.of(
              new Span.Marker("Cancelled", Feather.X_SQUARE, "- [-] "), Words.in(Ink.STRUCK, text));
    };
  }

  private static void section(List<Line> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.addAll(Line.plain(Kind.CARD_LABEL, label));
      lines.addAll(Line.plain(Kind.CARD_CODE, text));
    }
  }

  private List<Line> head(Ikon icon, String title, String detail, String status, boolean failed) {
    var card = new Span.Card(place, open, icon, title, detail, status, failed);
    return new ArrayList<>(List.of(Line.of(Look.of(Kind.CARD), card)));
  }

  private static String length(Duration took) {
    if (took.isZero()) {
      return "";
    }
    if (took.toSeconds() < 1) {
      return took.toMillis() + " ms";
    }
    return took.toSeconds() < 10
        ? String.format(Locale.ROOT, "%.1f s", took.toMillis() / 1000.0)
        : Durations.inWords(took);
  }
}
