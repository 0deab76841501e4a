package wakeline.ui.chat.transcript;

import java.util.Optional;
import org.fxmisc.richtext.model.TextOps;

/** Tells RichTextFX how to measure and cut a span. Spans carry their own style, and never merge. */
final class SpanOps implements TextOps<Span, Boolean> {
  @Override
  public int length(Span span) {
    return span.shown().length();
  }

  @Override
  public char charAt(Span span, int index) {
    return span.shown().charAt(index);
  }

  @Override
  public String getText(Span span) {
    return span.shown();
  }

  @Override
  public Span subSequence(Span span, int start, int end) {
    if (start == 0 && end == length(span)) {
      return span;
    }
    return span instanceof Words words ? words.with(words.copied(start, end)) : Words.NONE;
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
    return Words.NONE;
  }

  @Override
  public Span create(String text) {
    return Words.plain(text);
  }
}
