package wakeline.ui.chat.line;

import java.util.ArrayList;
import java.util.List;
import wakeline.ui.chat.line.LineStyle.Kind;

/**
 * One paragraph of the document.
 *
 * @param continues whether it is the rest of the line before, which was too long for one
 */
public record StyledLine(LineStyle style, List<Span> spans, boolean continues) {
  public static final StyledLine GAP = empty(LineStyle.of(Kind.GAP));

  /** A paragraph is laid out whole whenever it grows, which must fit in a frame. */
  private static final int MAX_LENGTH = 2_000;

  public static StyledLine empty(LineStyle style) {
    return new StyledLine(style, List.of(), false);
  }

  public static StyledLine of(LineStyle style, Span span) {
    return new StyledLine(style, List.of(span), false);
  }

  /** Returns one unstyled line for each line of the text. */
  public static List<StyledLine> plain(Kind kind, String text) {
    return text.lines()
        .flatMap(line -> split(LineStyle.of(kind), List.of(TextSpan.plain(line))).stream())
        .toList();
  }

  /** Returns one line with its direction set, or several if it is very long. */
  public static List<StyledLine> split(LineStyle style, List<? extends Span> spans) {
    LineStyle directed = style.withDirection(style.kind().isProse() && readsRightToLeft(spans));
    List<StyledLine> lines = new ArrayList<>();
    List<Span> line = new ArrayList<>();
    int room = MAX_LENGTH;
    for (Span span : spans) {
      if (span instanceof TextSpan textSpan) {
        String text = textSpan.text();
        int from = 0;
        while (text.length() - from > room) {
          int to = breakIn(text, from, from + room);
          addIfVisible(line, textSpan.withText(text.substring(from, to)));
          lines.add(new StyledLine(directed, List.copyOf(line), !lines.isEmpty()));
          line.clear();
          room = MAX_LENGTH;
          from = to;
        }
        addIfVisible(line, textSpan.withText(text.substring(from)));
        room -= text.length() - from;
      } else {
        line.add(span);
      }
    }
    lines.add(new StyledLine(directed, List.copyOf(line), !lines.isEmpty()));
    return lines;
  }

  private static void addIfVisible(List<Span> line, TextSpan textSpan) {
    if (!textSpan.displayText().isEmpty()) {
      line.add(textSpan);
    }
  }

  private static int breakIn(String text, int from, int to) {
    int space = text.substring(from, to).lastIndexOf(' ');
    if (space >= 0) {
      return from + space + 1;
    }
    return to > from && Character.isLowSurrogate(text.charAt(to)) ? to - 1 : to;
  }

  /** The first letter that has a direction decides, as in Unicode's own rule. */
  private static boolean readsRightToLeft(List<? extends Span> spans) {
    for (Span span : spans) {
      String text = span instanceof TextSpan textSpan ? textSpan.text() : "";
      for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
        switch (Character.getDirectionality(text.codePointAt(i))) {
          case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> {
            return false;
          }
          case Character.DIRECTIONALITY_RIGHT_TO_LEFT,
              Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC -> {
            return true;
          }
          default -> {}
        }
      }
    }
    return false;
  }

  public boolean hasInlineCode() {
    return spans.stream()
        .anyMatch(
            it ->
                it instanceof TextSpan textSpan
                    && textSpan.styles().contains(TextSpan.Style.LITERAL));
  }

  /** Returns the source text behind these columns. */
  public String copyText(int from, int to) {
    var text = new StringBuilder();
    int start = 0;
    for (Span span : spans) {
      int length = span.displayText().length();
      if (from < start + length && to > start) {
        text.append(span.copyText(Math.max(0, from - start), Math.min(length, to - start)));
      }
      start += length;
    }
    return text.toString();
  }

  public String copyText() {
    return copyText(0, Integer.MAX_VALUE);
  }

  /** Returns the text from a column of the first line to a column of the last. */
  public static String copyText(List<StyledLine> lines, int from, int to) {
    var text = new StringBuilder();
    boolean begun = false;
    for (int i = 0; i < lines.size(); i++) {
      StyledLine line = lines.get(i);
      if (!line.style.kind().isDecoration()) {
        text.append(begun && !line.continues ? "\n" : "")
            .append(
                line.copyText(i == 0 ? from : 0, i == lines.size() - 1 ? to : Integer.MAX_VALUE));
        begun = true;
      }
    }
    return text.toString();
  }
}
