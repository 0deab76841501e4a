package wakeline.ui.chat.transcript;

import java.util.List;
import java.util.stream.Stream;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.StyledLine;

/**
 * What a part shows: a text of any length between a few rendered lines.
 *
 * @param kind the kind of the text's lines; {@link Kind#AGENT} means that the text is Markdown
 */
record PartContent(List<StyledLine> head, Kind kind, String text, List<StyledLine> foot) {
  static PartContent ofText(Kind kind, String text) {
    return new PartContent(List.of(), kind, text, List.of());
  }

  static PartContent ofLines(List<StyledLine> lines) {
    return new PartContent(lines, Kind.NOTE, "", List.of());
  }

  PartContent below(List<StyledLine> lines) {
    return new PartContent(Stream.concat(lines.stream(), head.stream()).toList(), kind, text, foot);
  }

  boolean isMarkdown() {
    return kind == Kind.AGENT;
  }
}
