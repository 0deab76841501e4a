package wakeline.ui.chat.line;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import wakeline.ui.chat.line.LineStyle.Kind;

/**
 * A text in sections that can be rendered one at a time. Rendered lines take about 40 times the
 * memory of their source, so only the sections near the view are rendered.
 *
 * @param starts where each section starts; there is at least one
 */
public record SplitText(String source, List<Start> starts) {
  /** An ordinary message is shorter than this, and so is one section. */
  public static final int MAX_SECTION_LENGTH = 32_000;

  public static final SplitText EMPTY = new SplitText("", List.of(new Start(0, "", false)));

  /**
   * The start of a section.
   *
   * @param prefix the markup that reopens a code block or table of the section before
   * @param newBlock whether a space between blocks comes first
   */
  public record Start(int offset, String prefix, boolean newBlock) {}

  /** Chooses where a text that is too long for one section is cut. */
  public interface Splitter {
    /** Returns the start of the next section in this text. Its offset is greater than min. */
    Start next(String text, int min);
  }

  /** Cuts after the last line break, or else after the last space, or else near the end. */
  public static Start nextPlain(String text, int min) {
    int cut = text.lastIndexOf('\n') + 1;
    if (cut <= min) {
      cut = text.lastIndexOf(' ') + 1;
    }
    if (cut <= min) {
      cut = text.length() - (Character.isHighSurrogate(text.charAt(text.length() - 1)) ? 1 : 0);
    }
    return new Start(cut, "", false);
  }

  /** Splits another text. If this one has only grown, its sections are not searched for again. */
  public SplitText withSource(String next, Splitter splitter) {
    List<Start> found = new ArrayList<>(next.startsWith(source) ? starts : EMPTY.starts);
    while (next.length() - found.getLast().offset() > MAX_SECTION_LENGTH) {
      Start last = found.getLast();
      int min = last.prefix().length();
      String text = next.substring(last.offset(), last.offset() + MAX_SECTION_LENGTH);
      Start cut = splitter.next(last.prefix() + text, min);
      found.add(new Start(last.offset() + cut.offset() - min, cut.prefix(), cut.newBlock()));
    }
    return new SplitText(next, List.copyOf(found));
  }

  public int count() {
    return starts.size();
  }

  /** Returns the index of the section that holds this offset of the source. */
  public int indexAt(int offset) {
    return (int) starts.stream().filter(start -> start.offset() <= offset).count() - 1;
  }

  /** Renders one section, so that the lines of consecutive sections read as one text. */
  public List<StyledLine> render(int index, Function<String, List<StyledLine>> renderer) {
    Start start = starts.get(index);
    boolean isLast = index == count() - 1;
    int end = isLast ? source.length() : starts.get(index + 1).offset();
    String text = source.substring(start.offset(), end);
    List<StyledLine> lines =
        new ArrayList<>(renderer.apply(start.prefix().isEmpty() ? text : start.prefix() + text));
    if (!isLast && !starts.get(index + 1).newBlock() && !lines.isEmpty()) {
      leaveOpen(lines, text);
    }
    if (!start.prefix().isEmpty() && !lines.isEmpty()) {
      // The prefix has rendered as a second header of the code block or table.
      lines.removeFirst();
    }
    if (start.newBlock()) {
      lines.addFirst(StyledLine.empty(LineStyle.of(Kind.BREAK)));
    } else if (index > 0 && source.charAt(start.offset() - 1) != '\n' && !lines.isEmpty()) {
      StyledLine rest = lines.getFirst();
      lines.set(0, new StyledLine(rest.style(), rest.spans(), true));
    }
    return lines;
  }

  /** Markdown closes a code block at the end of its text, and drops a paragraph's last space. */
  private static void leaveOpen(List<StyledLine> lines, String text) {
    StyledLine last = lines.getLast();
    if (last.style().kind() == Kind.CODE_FOOT) {
      lines.removeLast();
    } else if (text.endsWith(" ") && !last.copyText().endsWith(" ")) {
      List<Span> spans = new ArrayList<>(last.spans());
      spans.add(TextSpan.plain(" "));
      lines.set(lines.size() - 1, new StyledLine(last.style(), spans, last.continues()));
    }
  }
}
