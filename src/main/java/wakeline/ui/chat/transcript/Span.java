package wakeline.ui.chat.transcript;

import static java.util.stream.Collectors.joining;

import java.util.List;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import wakeline.chat.Outgoing;

/** A piece of a line: words, or else a node that stands in the text as one character. */
sealed interface Span permits Words, Span.Marker, Span.CodeHead, Span.Row, Span.Card, Span.Actions {

  /** What the document holds for it. */
  default String shown() {
    return "\ufffc";
  }

  /** What goes to the clipboard for these columns of {@link #shown}, of which there are some. */
  String copied(int from, int to);

  /** A list item's bullet, number or box, which hangs in the margin. */
  record Marker(String text, @Nullable Ikon icon, String source) implements Span {
    @Override
    public String copied(int from, int to) {
      return source;
    }
  }

  /** The bar above a code block. It leaves the code out, so that it lasts while that streams. */
  record CodeHead(String language) implements Span {
    @Override
    public String copied(int from, int to) {
      return "";
    }
  }

  /** A cell of a table; its weight is its column's share of the width. */
  record Cell(List<Words> words, int weight, TextAlignment alignment) {
    String text() {
      return words.stream().map(Words::text).collect(joining());
    }
  }

  /** A row of a table. */
  record Row(List<Cell> cells, boolean head) implements Span {
    @Override
    public String copied(int from, int to) {
      return cells.stream().map(Cell::text).collect(joining("\t"));
    }
  }

  /** The head of a card, which folds the lines after it. */
  record Card(
      int place,
      boolean open,
      Ikon icon,
      String title,
      String detail,
      String status,
      boolean failed)
      implements Span {
    @Override
    public String copied(int from, int to) {
      return String.join("  ", title, detail, status).replace("    ", "  ").strip();
    }
  }

  /** The buttons of a message that has not gone. */
  record Actions(Outgoing message) implements Span {
    @Override
    public String copied(int from, int to) {
      return "";
    }
  }
}
