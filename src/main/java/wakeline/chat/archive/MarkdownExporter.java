package wakeline.chat.archive;

import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.parser.Parser;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Todo;

/** Writes a history as one Markdown document, in which no entry's markup can hide the next. */
final class MarkdownExporter {
  private final Parser parser = Parser.builder().build();
  private final StringBuilder out = new StringBuilder();
  private String speaker = "";

  private MarkdownExporter() {}

  static String export(String title, List<Entry> history) {
    var exporter = new MarkdownExporter();
    exporter.write(title, history);
    return exporter.out.toString();
  }

  private void write(String title, List<Entry> history) {
    out.append("# ").append(title.isBlank() ? "Chat" : oneLine(title)).append('\n');
    for (Entry entry : history) {
      String next = speakerOf(entry);
      if (entry instanceof Entry.Prompt || !next.equals(speaker)) {
        block("## " + next);
      }
      speaker = next;
      switch (entry) {
        case Entry.Prompt(String text, _) -> message(text);
        case Entry.Reply(String text) -> message(text);
        case Entry.Note(String text) -> block(quoted(text));
        case Entry.Notice(String name, String text) -> block(quoted("**" + name + "**\n\n" + text));
        case Entry.Compaction(String summary) -> block(quoted("**Compacted**\n\n" + summary));
        case Entry.Gap _ -> block(quoted("Some messages here are not on this computer."));
        case Entry.Reasoning thought -> block(quoted("**Reasoning**\n\n" + thought.text()));
        case Entry.Tool tool -> tool(tool);
      }
    }
  }

  private static String speakerOf(Entry entry) {
    return switch (entry) {
      case Entry.Prompt _ -> "You";
      case Entry.Reply _, Entry.Reasoning _, Entry.Tool _ -> "Hermes";
      case Entry.Note _, Entry.Notice _, Entry.Compaction _, Entry.Gap _ -> "Notice";
    };
  }

  /** An HTML comment or script that is never closed would hide all that follows it. */
  private void message(String text) {
    String whole = closed(text);
    if (whole.contains("<")
        && parser.parse(whole + "\n\nNext").getLastChild() instanceof HtmlBlock) {
      fenced(text);
    } else {
      block(whole);
    }
  }

  private void tool(Entry.Tool tool) {
    block("**Tool: " + oneLine(tool.name()) + "**" + (tool.failed() ? " (failed)" : ""));
    if (tool.todos().isEmpty()) {
      fenced(tool.arguments().isEmpty() ? tool.detail() : tool.arguments());
      fenced(tool.result());
    } else {
      block(String.join("\n", tool.todos().stream().map(MarkdownExporter::item).toList()));
    }
  }

  private static String item(Todo todo) {
    return switch (todo.state()) {
      case PENDING -> "- [ ] " + todo.text();
      case IN_PROGRESS -> "- [ ] " + todo.text() + " (in progress)";
      case COMPLETED -> "- [x] " + todo.text();
      case CANCELLED -> "- [ ] ~~" + todo.text() + "~~";
    };
  }

  private void fenced(String text) {
    if (!text.isEmpty()) {
      int longest = 2;
      for (int i = 0, run = 0; i < text.length(); i++) {
        run = text.charAt(i) == '`' ? run + 1 : 0;
        longest = Math.max(longest, run);
      }
      String fence = "`".repeat(longest + 1);
      block(fence + "\n" + text + "\n" + fence);
    }
  }

  /** A reply that was stopped may end inside a code block. */
  private String closed(String text) {
    return (text.contains("```") || text.contains("~~~"))
            && parser.parse(text).getLastChild() instanceof FencedCodeBlock code
            && code.getClosingFenceLength() == null
        ? text + "\n" + code.getFenceCharacter().repeat(code.getOpeningFenceLength())
        : text;
  }

  private static String quoted(String text) {
    return String.join("\n", text.lines().map(line -> line.isEmpty() ? ">" : "> " + line).toList());
  }

  private static String oneLine(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }

  private void block(String text) {
    out.append('\n').append(text).append('\n');
  }
}
