package wakeline.chat;

import java.time.Duration;
import java.util.function.Consumer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** The text in one chat's box. It reaches the disk soon after a keystroke, not at each one. */
final class Draft {
  private static final Duration SAVE_WITHIN = Duration.ofMillis(300);

  private final Loop loop;
  private final Consumer<String> save;
  private String text;
  private boolean dirty;
  private Cancellable timer = Cancellable.NONE;

  Draft(Loop loop, String saved, Consumer<String> save) {
    this.loop = loop;
    this.text = saved;
    this.save = save;
  }

  String text() {
    return text;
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
    if (dirty) {
      dirty = false;
      save.accept(text);
    }
  }

  /** The text became a message, whose commit cleared the draft. Anything typed since is kept. */
  void sent(String message) {
    text = text.startsWith(message) ? text.substring(message.length()) : text;
    dirty |= !text.isEmpty();
    flush();
  }
}
