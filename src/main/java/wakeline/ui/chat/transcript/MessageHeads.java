package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.List;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.line.TextSpan;
import wakeline.ui.kit.TimeText;

/** Renders the line that says who wrote a message, and when. */
final class MessageHeads {
  private MessageHeads() {}

  /** Leaves out a time that is unknown. */
  static StyledLine of(LineStyle.Kind kind, String author, Instant at) {
    List<Span> spans =
        at.equals(Instant.EPOCH)
            ? List.of(TextSpan.plain(author))
            : List.of(
                TextSpan.plain(author),
                TextSpan.styled(TextSpan.Style.TIME, "   " + TimeText.ofMessage(at)));
    return new StyledLine(LineStyle.of(kind), spans, false);
  }
}
