package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import wakeline.ui.chat.transcript.Look.Kind;

/**
 * One paragraph of the document.
 *
 * @param continues whether it is the rest of the line before, which was too long for one
 */
record Line(Look look, List<Span> spans, boolean continues) {
  static final Line GAP = empty(Look.of(Kind.GAP));

  /** A paragraph is laid out whole whenever it grows, which must fit in a frame. */
  private static final int LONGEST = 2_000;

  static Line empty(Look look) {
    return new Line(look, List.of(), false);
  }

  static Line of(Look look, Span span) {
    return new Line(look, List.of(span), false);
  }

  /** Text as it is, a line for each of its own. */
  static List<Line> plain(Kind kind, String text) {
    return text.lines()
        .flatMap(line -> set(Look.of(kind), List.of(Words.plain(line))).stream())
        .toList();
  }

  /** One line in its own direction, or several if it is very long. */
  static List<Line> set(Look look, List<? extends Span> spans) {
    Look directed = look.running(look.kind().isProse() && readsRightToLeft(spans));
    List<Line> lines = new ArrayList<>();
    List<Span> line = new ArrayList<>();
    int room = LONGEST;
    for (Span span : spans) {
      if (span instanceof Words words) {
        String text = words.text();
        int from = 0;
        while (text.length() - from > room) {
          int to = breakIn(text, from, from + room);
          addWords(line, words.with(text.substring(from, to)));
          lines.add(new Line(directed, List.copyOf(line), !lines.isEmpty()));
          line.clear();
          room = LONGEST;
          from = to;
        }
        addWords(line, words.with(text.substring(from)));
        room -= text.length() - from;
      } else {
        line.add(span);
      }
    }
    lines.add(new Line(directed, List.copyOf(line), !lines.isEmpty()));
    return lines;
  }

  private static void addWords(List<Span> line, Words words) {
    if (!words.shown().isEmpty()) {
      line.add(words);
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
      String text = span instanceof Words words ? words.text() : "";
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

  boolean hasInlineCode() {
    return spans.stream()
        .anyMatch(it -> it instanceof Words words && words.inks().contains(Words.Ink.LITERAL));
  }

  /** The real text behind these columns. */
  String copied(int from, int to) {
    var text = new StringBuilder();
    int start = 0;
    for (Span span : spans) {
      int length = span.shown().length();
      if (from < start + length && to > start) {
        text.append(span.copied(Math.max(0, from - start), Math.min(length, to - start)));
      }
      start += length;
    }
    return text.toString();
  }

  String copied() {
    return copied(0, Integer.MAX_VALUE);
  }

  /** The text from a column of the first line to a column of the last. */
  static String copied(List<Line> lines, int from, int to) {
    var text = new StringBuilder();
    boolean begun = false;
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (!line.look.kind().isTrim()) {
        text.append(begun && !line.continues ? "\n" : "")
            .append(line.copied(i == 0 ? from : 0, i == lines.size() - 1 ? to : Integer.MAX_VALUE));
        begun = true;
      }
    }
    return text.toString();
  }
}
