package wakeline.ui.chat.transcript;

import java.util.Optional;
import org.fxmisc.richtext.model.TextOps;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.TextSpan;

/** Tells RichTextFX how to measure and cut a span. Spans carry their own style, and never merge. */
final class SpanOps implements TextOps<Span, Boolean> {
  @Override
  public int length(Span span) {
    return span.displayText().length();
  }

  @Override
  public char charAt(Span span, int index) {
    return span.displayText().charAt(index);
  }

  @Override
  public String getText(Span span) {
    return span.displayText();
  }

  @Override
  public Span subSequence(Span span, int start, int end) {
    if (start == 0 && end == length(span)) {
      return span;
    }
    return span instanceof TextSpan textSpan
        ? textSpan.withText(textSpan.copyText(start, end))
        : TextSpan.NONE;
  }

  @Override
  public Span subSequence(Span span, int start) {
    return subSequence(span, start, length(span));
  }

  @Override
  public Optional<Span> joinSeg(Span first, Span second) {
    return Optional.empty();
  }

  @Override
  public Span createEmptySeg() {
    return TextSpan.NONE;
  }

  @Override
  public Span create(String text) {
    return TextSpan.plain(text);
  }
}
