package wakeline.ui.chat.transcript;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Todo;
import wakeline.loop.Durations;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.chat.line.TextSpan.Style;
import wakeline.ui.chat.transcript.ConversationPart.Phase;
import wakeline.ui.kit.Texts;

/** Renders reasoning, notices, tool calls and to-do lists as a header and, if it is open, lines. */
record CardRenderer(int position, boolean open, Phase phase) {
  private static final Set<String> FILE_TOOLS = Set.of("write_file", "patch");
  private static final String PATH_ARGUMENT = "path: ";
  private static final String NO_RESULT =
      "The result is unknown. This gateway reports it only to a client that is connected while the tool runs.";

  PartContent reasoning(Entry.Reasoning reasoning) {
    String status = phase == Phase.GROWING ? "Thinking…" : duration(reasoning.took());
    return textCard(header(Feather.CPU, "Reasoning", "", status, false), reasoning.text());
  }

  PartContent notice(String title, String text) {
    return textCard(header(Feather.INFO, title, "", "Added by the gateway", false), text);
  }

  private PartContent textCard(List<StyledLine> header, String text) {
    return PartContent.ofText(Kind.CARD_TEXT, open ? text.strip() : "").below(header);
  }

  List<StyledLine> tool(Entry.Tool tool, Instant at) {
    if (!tool.todos().isEmpty() && !tool.failed()) {
      return todos(tool.todos());
    }
    List<StyledLine> lines =
        header(
            tool.failed() ? Feather.X_OCTAGON : Feather.TOOL,
            // Hermes 0.19 leaves the name out of a branch.
            tool.name().isEmpty() ? "Tool" : tool.name(),
            preview(tool),
            status(tool),
            tool.failed());
    if (open) {
      writtenFile(tool)
          .ifPresent(
              path ->
                  lines.add(
                      StyledLine.of(
                          LineStyle.of(Kind.FILE), new Span.File(path, Optional.of(at)))));
      section(lines, "Arguments", tool.arguments().isEmpty() ? tool.detail() : tool.arguments());
      section(lines, "Result", tool.result());
      if (tool.result().isEmpty() && !tool.running()) {
        lines.addAll(StyledLine.plain(Kind.CARD_LABEL, "Result"));
        lines.addAll(
            StyledLine.plain(Kind.CARD_TEXT, tool.took().isZero() ? NO_RESULT : "No output."));
      }
    }
    return lines;
  }

  private static Optional<String> writtenFile(Entry.Tool tool) {
    return tool.arguments()
        .lines()
        .filter(
            line ->
                FILE_TOOLS.contains(tool.name())
                    && !tool.running()
                    && !tool.failed()
                    && line.startsWith(PATH_ARGUMENT))
        .map(line -> line.substring(PATH_ARGUMENT.length()))
        .findFirst();
  }

  /** Hermes also writes "Running" for a command that waits for approval, so that word is cut. */
  private static String preview(Entry.Tool tool) {
    return Texts.oneLine(tool.detail().strip().replaceFirst("^Running ", ""));
  }

  private String status(Entry.Tool tool) {
    if (tool.running()) {
      return phase == Phase.WAITING ? "Waiting for you" : "Running…";
    }
    if (tool.wasBlocked()) {
      return "Blocked";
    }
    String took = duration(tool.took());
    if (tool.failed()) {
      return took.isEmpty() ? "Failed" : "Failed after " + took;
    }
    return took;
  }

  private List<StyledLine> todos(List<Todo> todos) {
    long done = todos.stream().filter(it -> it.state() == Todo.State.COMPLETED).count();
    long total = todos.stream().filter(it -> it.state() != Todo.State.CANCELLED).count();
    List<StyledLine> lines =
        header(Feather.LIST, "To-do list", "", done + " of " + total + " done", false);
    if (open) {
      todos.forEach(
          todo -> lines.addAll(StyledLine.split(LineStyle.of(Kind.CARD_ITEM), item(todo))));
    }
    return lines;
  }

  private static List<Span> item(Todo todo) {
    String text = todo.text();
    return switch (todo.state()) {
      case PENDING -> item("To do", Feather.SQUARE, " ", TextSpan.plain(text));
      case IN_PROGRESS ->
          item("In progress", Feather.ARROW_RIGHT_CIRCLE, " ", TextSpan.styled(Style.STRONG, text));
      case COMPLETED -> item("Done", Feather.CHECK_SQUARE, "x", TextSpan.styled(Style.MUTED, text));
      case CANCELLED ->
          item("Cancelled", Feather.X_SQUARE, "-", TextSpan.styled(Style.STRUCK, text));
    };
  }

  private static List<Span> item(String state, Ikon icon, String tick, TextSpan text) {
    return List.of(new Span.ListMarker(state, icon, "- [" + tick + "] "), text);
  }

  private static void section(List<StyledLine> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.addAll(StyledLine.plain(Kind.CARD_LABEL, label));
      lines.addAll(StyledLine.plain(Kind.CARD_CODE, text));
    }
  }

  private List<StyledLine> header(
      Ikon icon, String title, String detail, String status, boolean failed) {
    var card = new Span.CardHeader(position, open, icon, title, detail, status, failed);
    return new ArrayList<>(List.of(StyledLine.of(LineStyle.of(Kind.CARD), card)));
  }

  private static String duration(Duration took) {
    if (took.isZero()) {
      return "";
    }
    if (took.toSeconds() < 1) {
      return took.toMillis() + " ms";
    }
    return took.toSeconds() < 10
        ? String.format(Locale.ROOT, "%.1f s", took.toMillis() / 1000.0)
        : Durations.format(took);
  }
}
