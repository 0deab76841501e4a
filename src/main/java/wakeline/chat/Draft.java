package wakeline.chat;

import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.store.Commit;

/** The text in one chat's box. It reaches the disk soon after a keystroke, not at each one. */
final class Draft {
  private static final Duration SAVE_WITHIN = Duration.ofMillis(300);

  private final Loop loop;
  private final BiConsumer<String, Consumer<Commit<String>>> save;
  private final Runnable changed;
  private String text;
  private boolean dirty;
  private String problem = "";
  private Cancellable timer = Cancellable.NONE;

  Draft(
      Loop loop,
      String saved,
      BiConsumer<String, Consumer<Commit<String>>> save,
      Runnable changed) {
    this.changed = changed;
    this.loop = loop;
    this.text = saved;
    this.save = save;
  }

  String text() {
    return text;
  }

  /** Why the last save failed, or empty. */
  String problem() {
    return text.isEmpty() ? "" : problem;
  }

  void set(String next) {
    if (!dirty && !next.equals(text)) {
      dirty = true;
      timer = loop.schedule(SAVE_WITHIN, this::flush);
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

  private void saved(Commit<String> commit) {
    String before = problem;
    problem = commit instanceof Commit.Failed(String reason) ? reason : "";
    if (!problem.equals(before)) {
      changed.run();
    }
  }

  void trim(String prefix) {
    set(without(prefix));
  }

  private String without(String prefix) {
    return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
  }

  /** This much became a message, whose commit took it out of the saved draft. The rest is kept. */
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
