package wakeline.chat;

import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.store.StoreResult;

/** The text in one chat's message box. It is saved soon after a keystroke, not at each one. */
final class MessageDraft {
  private static final Duration SAVE_DELAY = Duration.ofMillis(300);

  private final Loop loop;
  private final BiConsumer<String, Consumer<StoreResult<String>>> save;
  private final Runnable onChanged;
  private String text;
  private boolean dirty;
  private String problem = "";
  private Cancellable timer = Cancellable.NONE;

  MessageDraft(
      Loop loop,
      String saved,
      BiConsumer<String, Consumer<StoreResult<String>>> save,
      Runnable onChanged) {
    this.onChanged = onChanged;
    this.loop = loop;
    this.text = saved;
    this.save = save;
  }

  String text() {
    return text;
  }

  /** Returns why the last save failed, or an empty string. */
  String problem() {
    return text.isEmpty() ? "" : problem;
  }

  void set(String next) {
    if (!dirty && !next.equals(text)) {
      dirty = true;
      timer = loop.schedule(SAVE_DELAY, this::flush);
    }
    text = next;
  }

  void flush() {
    timer.cancel();
    if (dirty || !problem.isEmpty()) {
      dirty = false;
      save.accept(text, this::saved);
    }
  }

  private void saved(StoreResult<String> result) {
    String before = problem;
    problem = result instanceof StoreResult.Failed(String reason) ? reason : "";
    if (!problem.equals(before)) {
      onChanged.run();
    }
  }

  private String without(String prefix) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
  }

  /** Removes the text of a saved message, as the store has done, and keeps the rest. */
  void sent(String message) {
    if (!text.startsWith(message)) {
      // It was not typed here, and another process may have saved a newer draft than this one.
      return;
    }
    text = without(message);
    dirty |= !text.isEmpty();
    flush();
  }
}
