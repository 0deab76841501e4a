package wakeline.chat.sync;

import java.time.Duration;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Passes events on in order, and joins the text events of a long reply. Each one copies the whole
 * reply, so thousands of them would fill the heap with garbage.
 */
final class TextBatcher implements Consumer<TurnEvent> {
  private static final int MIN_BATCHED_CHARS = 100_000;
  private static final Duration DELAY = Duration.ofMillis(200);

  private final Loop loop;
  private final Consumer<TurnEvent> listener;
  private final StringBuilder batch = new StringBuilder();
  private Cancellable timer = Cancellable.NONE;
  private long replyChars;

  TextBatcher(Loop loop, Consumer<TurnEvent> listener) {
    this.loop = loop;
    this.listener = listener;
  }

  @Override
  public void accept(TurnEvent event) {
    if (event instanceof TurnEvent.Text(String text)) {
      replyChars += text.length();
      if (replyChars >= MIN_BATCHED_CHARS) {
        add(text);
        return;
      }
    } else if (event instanceof TurnEvent.Started) {
      replyChars = 0;
    }
    flush();
    listener.accept(event);
  }

  /** Passes on the text that is being held. A snapshot must not overtake it. */
  void flush() {
    timer.cancel();
    if (!batch.isEmpty()) {
      var text = new TurnEvent.Text(batch.toString());
      batch.setLength(0);
      listener.accept(text);
    }
  }

  private void add(String text) {
    if (batch.isEmpty()) {
      timer.cancel();
      timer = loop.schedule(DELAY, this::flush);
    }
    batch.append(text);
  }
}
