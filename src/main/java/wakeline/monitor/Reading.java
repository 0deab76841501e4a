package wakeline.monitor;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A question that may block or fail, asked off the loop and answered on it. One is open at a time,
 * so a call that hangs holds one thread and delays nothing else.
 */
final class Reading<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Reading.class);

  private final String subject;
  private final Executor loop;
  private final Executor background;
  private final Supplier<T> question;
  private final Consumer<T> onAnswer;
  private boolean open;
  private boolean warned;

  Reading(
      String subject,
      Executor loop,
      Executor background,
      Supplier<T> question,
      Consumer<T> onAnswer) {
    this.subject = subject;
    this.loop = loop;
    this.background = background;
    this.question = question;
    this.onAnswer = onAnswer;
  }

  void request() {
    if (!open) {
      open = true;
      background.execute(this::ask);
    }
  }

  private void ask() {
    try {
      T answer = question.get();
      loop.execute(() -> answered(answer));
    } catch (RuntimeException | LinkageError e) {
      // OSHI's native library may be unable to load.
      loop.execute(() -> failed(e));
    }
  }

  private void answered(T answer) {
    open = false;
    onAnswer.accept(answer);
  }

  private void failed(Throwable cause) {
    open = false;
    if (!warned) {
      warned = true;
      LOG.warn("Cannot read {}: {}", subject, cause.toString());
    }
  }
}
