package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.StyledLine;

/**
 * What a part shows: a text of any length between a few rendered lines.
 *
 * @param kind the kind of the text's lines; {@link Kind#AGENT} means that the text is Markdown
 * @param fileVersion the version of the files that the Markdown names, or empty while it grows
 */
record PartContent(
    List<StyledLine> head,
    Kind kind,
    String text,
    List<StyledLine> foot,
    Optional<Instant> fileVersion) {
  PartContent(List<StyledLine> head, Kind kind, String text, List<StyledLine> foot) {
    this(head, kind, text, foot, Optional.empty());
  }

  static PartContent ofReply(String markdown, Optional<Instant> fileVersion) {
    return new PartContent(List.of(), Kind.AGENT, markdown, List.of(), fileVersion);
  }

  static PartContent ofText(Kind kind, String text) {
    return new PartContent(List.of(), kind, text, List.of());
  }

  static PartContent ofLines(List<StyledLine> lines) {
    return new PartContent(lines, Kind.NOTE, "", List.of());
  }

  PartContent below(List<StyledLine> lines) {
    return new PartContent(
        Stream.concat(lines.stream(), head.stream()).toList(), kind, text, foot, fileVersion);
  }

  boolean isMarkdown() {
    return kind == Kind.AGENT;
  }
}
