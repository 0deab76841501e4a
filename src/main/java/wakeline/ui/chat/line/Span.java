package wakeline.ui.chat.line;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.OutboxMessage;

/** A piece of a line: either text, or a node that counts as one character. */
public sealed interface Span
    permits TextSpan,
        Span.ListMarker,
        Span.CodeHeader,
        Span.TableRow,
        Span.CardHeader,
        Span.Divider,
        Span.Actions,
        Span.Formula,
        Span.File,
        Span.Thumbnail,
        Span.Task {

  default String displayText() {
    return "\ufffc";
  }

  /** Returns the text to copy for a range of {@link #displayText}. The range is never empty. */
  String copyText(int from, int to);

  /** A list item's bullet, number or box, which hangs in the margin. */
  record ListMarker(String text, @Nullable Ikon icon, String source) implements Span {
    @Override
    public String copyText(int from, int to) {
      return source;
    }
  }

  /** The bar above a code block. It omits the code, so its node survives while that streams. */
  record CodeHeader(String language) implements Span {
    @Override
    public String copyText(int from, int to) {
      return "";
    }
  }

  /** A cell of a table; its weight is its column's share of the width. */
  record Cell(List<List<Span>> lines, int weight, TextAlignment alignment) {
    String text() {
      return lines.stream()
          .map(line -> new StyledLine(LineStyle.of(LineStyle.Kind.TABLE), line, false).copyText())
          .collect(joining(" "));
    }
  }

  record TableRow(List<Cell> cells, boolean header) implements Span {
    @Override
    public String copyText(int from, int to) {
      return cells.stream().map(Cell::text).collect(joining("\t"));
    }
  }

  /** The header of a card, which folds the lines after it. */
  record CardHeader(
      int position,
      boolean open,
      Ikon icon,
      String title,
      String detail,
      String status,
      boolean failed)
      implements Span {
    @Override
    public String copyText(int from, int to) {
      return String.join("  ", title, detail, status).replace("    ", "  ").strip();
    }
  }

  /** A rule across the transcript, with a caption in its middle. */
  record Divider(String caption) implements Span {
    @Override
    public String copyText(int from, int to) {
      return caption;
    }
  }

  /**
   * A formula.
   *
   * @param display whether it stands on a line of its own
   */
  record Formula(String latex, boolean display) implements Span {
    @Override
    public String copyText(int from, int to) {
      return display ? "$$" + latex + "$$" : "$" + latex + "$";
    }
  }

  /**
   * A picture or a file on the gateway's machine.
   *
   * @param version the time of its message, or empty while the path may still be incomplete
   */
  record File(String path, Optional<Instant> version) implements Span {
    @Override
    public String copyText(int from, int to) {
      return path;
    }
  }

  /** A picture of the user's. The line that names it is what is copied. */
  record Thumbnail(Attachment picture) implements Span {
    @Override
    public String copyText(int from, int to) {
      return "";
    }
  }

  /** A subagent or a background process. */
  record Task(BackgroundTask task) implements Span {
    @Override
    public String copyText(int from, int to) {
      return (task.title() + "\n" + task.output()).strip();
    }
  }

  /** The buttons of an unsent message. */
  record Actions(OutboxMessage message) implements Span {
    @Override
    public String copyText(int from, int to) {
      return "";
    }
  }
}
